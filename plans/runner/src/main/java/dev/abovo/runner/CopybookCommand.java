package dev.abovo.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.components.Setting;
import dev.abovo.components.dataset.Mainframe;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.formats.cobol.Copybook;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.Options;

final class CopybookCommand implements Command {
    private static final List<String> KEYS = List.of("charset", "framing", "occurs", "floats");

    @Override
    public Synopsis synopsis() {
        return new Synopsis("copybook", "FILE", "Prints a COBOL copybook as DML.");
    }

    @Override
    public Options options() {
        return Inspection.withKeys(new Options(), KEYS);
    }

    @Override
    public void run(Arguments arguments, Console console) {
        String file = arguments.operand();
        try {
            SourceText text = read(Path.of(file));
            Copybook.Options options =
                    Mainframe.options(key -> arguments.values(key).isEmpty()
                            ? null
                            : Setting.of(SourceText.of(
                                    "--" + key, arguments.values(key).getLast())));
            console.out().print(Copybook.translate(text, options).dml());
        } catch (IOException e) {
            throw new JobFailure("read " + file, e);
        }
    }

    private static SourceText read(Path file) throws IOException {
        // Only comments and VALUE clauses hold anything but ASCII, and neither is used.
        String text = new String(Files.readAllBytes(file), UTF_8);
        return new SourceText(text, new Position(file.toString(), 1, 1), 0, (name, from) -> {
            try {
                return read(file.resolveSibling(name));
            } catch (IOException e) {
                throw from.error("cannot read " + file.resolveSibling(name) + ": " + JobFailure.reason(e));
            }
        });
    }
}
