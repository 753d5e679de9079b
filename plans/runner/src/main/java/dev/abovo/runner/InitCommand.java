package dev.abovo.runner;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;

final class InitCommand implements Command {
    private static final List<String> FILES = List.of(
            "sandbox.yaml",
            "plans/totals.yaml",
            "dml/sales.dml",
            "xfr/totals.xfr",
            "psets/large.yaml",
            "data/sales.dat");

    @Override
    public Synopsis synopsis() {
        return new Synopsis("init", "FOLDER", "Makes a sandbox with a plan that runs.");
    }

    @Override
    public void run(Arguments arguments, Console console) {
        Path folder = Path.of(arguments.operand());
        for (String name : FILES) {
            if (Files.exists(folder.resolve(name), LinkOption.NOFOLLOW_LINKS))
                throw new JobFailure(folder.resolve(name) + " exists already; name a new folder");
        }
        for (String name : FILES) {
            try (InputStream template = requireNonNull(InitCommand.class.getResourceAsStream("sandbox/" + name))) {
                Files.createDirectories(
                        requireNonNull(folder.resolve(name).toAbsolutePath().getParent()));
                Files.copy(template, folder.resolve(name));
            } catch (IOException e) {
                throw new JobFailure("write " + folder.resolve(name), e);
            }
        }
        console.err()
                .println("abovo: made a sandbox; try: abovo run "
                        + DeployCommand.quoted(folder.resolve(FILES.get(1)).toString()));
    }
}
