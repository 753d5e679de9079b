package dev.abovo.runner;

import java.util.List;

/** The commands on indexed compressed flat files. */
final class IcffCommands {
    private IcffCommands() {}

    static List<Command> all() {
        return List.of();
    }
}
