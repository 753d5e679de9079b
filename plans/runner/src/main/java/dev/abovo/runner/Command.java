package dev.abovo.runner;

import org.apache.commons.cli.Options;

/** One of the things that {@code abovo} does. */
interface Command {
    /** What help says of it. The operands are such as {@code PLAN}. */
    record Synopsis(String name, String operands, String summary) {}

    Synopsis synopsis();

    default Options options() {
        return new Options();
    }

    /** Throws {@link PlanError} or {@link JobFailure}. */
    void run(Arguments arguments, Console console);
}
