package dev.abovo.runner;

import java.util.List;

/** The commands that show a plan without running it. */
final class PlanCommands {
    private PlanCommands() {}

    static List<Command> all() {
        return List.of(new CheckCommand(), new ExplainCommand(), new LineageCommand());
    }
}
