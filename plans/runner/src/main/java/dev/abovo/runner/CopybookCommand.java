package dev.abovo.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.components.Setting;
import dev.abovo.components.dataset.Mainframe;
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
            // Only comments and VALUE clauses hold anything but ASCII, and neither is used.
            SourceText text = SourceText.of(file, new String(Files.readAllBytes(Path.of(file)), UTF_8));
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
}
