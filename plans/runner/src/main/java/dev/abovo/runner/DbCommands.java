package dev.abovo.runner;

import java.util.List;

/** The commands on databases. */
final class DbCommands {
    private DbCommands() {}

    static List<Command> all() {
        return List.of();
    }
}
