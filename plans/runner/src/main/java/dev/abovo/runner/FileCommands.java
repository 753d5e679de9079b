package dev.abovo.runner;

import java.util.List;

/** The commands that look into files and their formats. */
final class FileCommands {
    private FileCommands() {}

    static List<Command> all() {
        return List.of(new DumpCommand(), new CountCommand(), new CopybookCommand());
    }
}
