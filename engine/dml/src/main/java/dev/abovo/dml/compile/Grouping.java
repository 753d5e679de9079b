package dev.abovo.dml.compile;

import dev.abovo.memory.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compiled transform of a rollup or scan, in one of its two forms. */
public sealed interface Grouping {
    /** Makes the output from a record of the group, and from extra columns. */
    Transform finish();

    /**
     * Rules that call aggregate functions.
     *
     * @param lift writes each aggregate's operand for a record, in an output column of the same number
     * @param finish takes each aggregate's result as an extra column of the same number
     */
    record Template(List<Aggregate> aggregates, Routine lift, Transform finish) implements Grouping {}

    /**
     * Both routines take the addresses of the groups' states as their one extra column. A state starts zeroed, and its
     * first word is no longer zero once a record has been accepted.
     *
     * @param words how each field of the temporary is held, in the words that follow
     * @param step folds a record into its group; in a scan it is null, since {@code finish} does that first
     */
    record Expanded(List<Word> words, @Nullable Routine step, Transform finish) implements Grouping {}
}
