package dev.abovo.components;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Shape;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * The account of one batch's way through a component: it runs rules on the rows, and notes those that fail.
 *
 * <p>After the last rule call {@link #judge}, push the {@link #survivors}, and call {@link #finish}. If the job must
 * fail, the records before the one to blame still go on first, as they would in a run of one record at a time.
 */
public final class Rejects {
    private final Evaluator evaluator;
    private final Wiring wiring;
    private final Worker worker;
    private final List<Batch> batches;
    private final List<Port> ports;
    private final long[] presence;
    private final NavigableMap<Integer, Routine.Failure> failures = new TreeMap<>();
    private Routine.@Nullable Failure fatal;
    private @Nullable Key group;

    Rejects(Evaluator evaluator, Wiring wiring, Worker worker, List<Batch> batches, List<Port> ports, long[] presence) {
        this.evaluator = evaluator;
        this.wiring = wiring;
        this.worker = worker;
        this.batches = batches;
        this.ports = ports;
        this.presence = presence;
    }

    /** Says that each row stands for a group, which messages then name by this key. */
    public Rejects ofGroups(Key key) {
        group = key;
        return this;
    }

    /** Notes failures among the rows of a subset. A row's first failure is the one that counts. */
    public void note(Subset subset, List<Routine.Failure> more) {
        for (Routine.Failure failure : more) {
            int row = subset.inputRow(failure.row());
            failures.putIfAbsent(row, new Routine.Failure(row, failure.error(), failure.input()));
        }
    }

    /** Runs a routine on a subset, or on batches that are aligned with it. */
    public Routine.Outcome run(
            Routine routine, Subset subset, List<Batch> inputs, long[] extras, @Nullable Cells groupCells) {
        Routine.Outcome outcome = evaluator.run(worker, routine, inputs, extras, groupCells);
        note(subset, outcome.failures());
        return outcome;
    }

    /** What a routine gives for one record and a word for each extra column. Throws {@link RecordError}, and notes nothing. */
    public long call(Routine routine, Batch record, long... words) {
        long[] extras = new long[words.length];
        for (int i = 0; i < extras.length; i++) extras[i] = Columns.filled(record.scratch(), words[i], 1);
        Routine.Outcome outcome = evaluator.run(worker, routine, List.of(record), extras, null);
        if (!outcome.failures().isEmpty()) throw outcome.failures().getFirst().error();
        return Mem.word(outcome.outputs()[0], 0);
    }

    /** The rows on which a routine succeeds, carrying its outputs. */
    public Subset evaluate(Routine routine, Subset subset) {
        return survivors(subset.carrying(
                run(routine, subset, List.of(subset.batch()), new long[0], null).outputs()));
    }

    /** The records that a transform makes from a subset. Those of failed rows are still among them. */
    public Subset transform(
            Transform transform, Shape shape, Subset subset, long[] extras, @Nullable Cells groupCells) {
        List<Batch> inputs = List.of(subset.batch());
        return subset.with(
                transform.records(shape, inputs, run(transform.routine(), subset, inputs, extras, groupCells)));
    }

    /** As above, for a transform of several batches that are aligned with the subset. */
    public Subset transform(Transform transform, Shape shape, Subset subset, List<Batch> inputs, long[] extras) {
        return subset.with(transform.records(shape, inputs, run(transform.routine(), subset, inputs, extras, null)));
    }

    /** The rows for which a condition is true or false, carrying which. NULL is a failure, and with a flag fatal. */
    public Subset test(Routine condition, Subset subset, boolean nullIsFatal) {
        Subset tested = evaluate(condition, subset);
        long truth = tested.columns()[0];
        if (!Columns.contains(truth, tested.size(), Word.NULL)) return tested;
        String cause = "the select expression is NULL; test with is_defined, or use first_defined";
        for (int row = 0; row < tested.size(); row++) {
            if (Mem.word(truth, row) == Word.NULL)
                note(
                        tested,
                        List.of(new Routine.Failure(
                                row, nullIsFatal ? RecordError.fatal(cause) : new RecordError(cause))));
        }
        return survivors(tested);
    }

    /** The rows for which a condition, if there is one, is true. */
    public Subset filter(@Nullable Routine condition, Subset subset, boolean nullIsFatal) {
        if (condition == null) return subset;
        Subset tested = test(condition, subset, nullIsFatal);
        return tested.carrying().where(tested.columns()[0], Operators.TRUE);
    }

    /** The whole part of a number that must be below a count. If it is not, the row fails and this gives -1. */
    public int index(Subset subset, int row, long number, int count, String what) {
        long whole =
                number == Word.NULL ? number : Decimals.truncate(subset.batch().scratch(), number);
        if (!Word.isWide(whole) && Long.compareUnsigned(Numbers.digits(whole), count) < 0)
            return (int) Numbers.digits(whole);
        RecordError error = new RecordError(
                number == Word.NULL ? "NULL" : Decimals.show(number),
                "the " + what + " must be from 0 to " + (count - 1));
        note(subset, List.of(new Routine.Failure(row, error)));
        return -1;
    }

    /** Memory for what must be freed before the morsel ends. */
    public Grant workingMemory() {
        return evaluator.workingMemory();
    }

    /** Those noted so far, in row order. */
    public List<Routine.Failure> failures() {
        return List.copyOf(failures.values());
    }

    public boolean hasFailed(int inputRow) {
        return failures.containsKey(inputRow);
    }

    /** The rows whose key is valid. */
    public Subset withValid(Key key, Subset subset) {
        note(subset, key.check(subset.batch()));
        return survivors(subset);
    }

    /** The rows that have not failed and, once the batch is judged, that come before any that ends the job. */
    public Subset survivors(Subset subset) {
        if (failures.isEmpty()) return subset;
        BitSet failed = new BitSet();
        for (int row : failures.keySet()) failed.set(row);
        int end = fatal == null ? Integer.MAX_VALUE : fatal.row();
        long kept = subset.batch().scratch().column(subset.size());
        int count = 0;
        for (int row = 0; row < subset.size() && subset.inputRow(row) < end; row++) {
            if (!failed.get(subset.inputRow(row))) Mem.setWord(kept, count++, row);
        }
        return subset.select(kept, count);
    }

    /** Applies the threshold. {@code onlyAccount} says that the component keeps no other for this batch. */
    public void judge(boolean onlyAccount) {
        judge(batches.getFirst().size(), onlyAccount);
    }

    /** As above, for rows that were counted as records in an earlier account. */
    public void judgeAgain() {
        judge(0, false);
    }

    /** As above, for rows that waited. The function says how many records had come with each. */
    public void judgeLate(IntToLongFunction recordsWith) {
        fatal = evaluator.judgeLate(worker, failures(), recordsWith);
    }

    private void judge(int records, boolean onlyAccount) {
        fatal = evaluator.judge(worker, batches.getFirst(), records, failures(), onlyAccount);
    }

    /** Sends the rejects and their errors on, and fails the job if the threshold says so. */
    public void finish() {
        if (failures.isEmpty()) return;
        List<Routine.Failure> rejected =
                List.copyOf((fatal == null ? failures : failures.headMap(fatal.row(), true)).values());
        wiring.meter().addRejected(rejected.size());
        for (int input = 0; input < batches.size(); input++) {
            Batch batch = batches.get(input);
            long rows = batch.scratch().column(rejected.size());
            int count = 0;
            for (Routine.Failure failure : rejected) {
                if (isPresent(input, failure.row())) Mem.setWord(rows, count++, failure.row());
            }
            ports.get(input).push(worker, batch.select(rows, count, batch.scratch(), false));
        }
        Port errors = wiring.port("error");
        if (errors.isConnected()) {
            List<List<String>> lines = new ArrayList<>();
            for (Routine.Failure failure : rejected)
                lines.add(List.of(describe(failure).replace('\n', ' ')));
            errors.push(worker, errors.codec().of(batches.getFirst().scratch(), lines));
        } else {
            errors.discard(rejected.size());
        }
        if (fatal != null)
            throw new JobFailure(describe(fatal) + (fatal.error().isFatal() ? "" : "\n" + evaluator.advice()));
    }

    private boolean isPresent(int input, int row) {
        return presence.length == 0 || Mem.word(presence[input], row) != Word.NULL;
    }

    private Batch culprit(Routine.Failure failure) {
        int input = failure.input() < batches.size() ? Math.max(0, failure.input()) : 0;
        while (!isPresent(input, failure.row())) input++;
        return batches.get(input);
    }

    /** What a failure's message says after the record's place. */
    public String cause(Routine.Failure failure) {
        return (group == null ? "" : "group " + group.show(culprit(failure), failure.row()) + ": ")
                + failure.error().describe();
    }

    private String describe(Routine.Failure failure) {
        return wiring.about(worker, culprit(failure), failure.row(), cause(failure));
    }
}
