package dev.abovo.components;

import dev.abovo.components.partition.Division;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Globals;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Shape;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Runs one component's compiled rules, and keeps its globals and its count of rejects, both in record order. */
public final class Evaluator {
    private static final long[] NO_EXTRAS = {};

    private final Wiring wiring;
    private final Threshold threshold;
    private final DmlCompiler compiler;
    private final Gate rulesGate;
    private final Gate rejectsGate;
    private final Grant workingMemory;
    private @Nullable Globals globals;
    private long records;
    private long rejects;

    public Evaluator(Wiring wiring, DmlCompiler compiler, Threshold threshold) {
        this.wiring = wiring;
        this.compiler = compiler;
        this.threshold = threshold;
        rulesGate = new Gate(wiring.workers());
        rejectsGate = new Gate(wiring.workers());
        workingMemory = wiring.grant(0);
    }

    Grant workingMemory() {
        return workingMemory;
    }

    /** What a reject port and the error messages need of an input. */
    public Demand demand(String rejectPort, @Nullable Routine... routines) {
        Demand demand = wiring.port(rejectPort).demand().add(Batch.ORIGIN);
        for (Routine routine : routines) {
            if (routine != null) demand.add(routine.demand(0));
        }
        return demand;
    }

    /** A ramp is judged in the order of the whole flow; without one, the operator's own answer holds. */
    public Operator.Turns turns(Operator.Turns own) {
        return threshold.hasRamp() ? Operator.Turns.MATTER : own;
    }

    /** Rules with state, and a threshold that counts, must see the whole flow; otherwise the operator's own answer holds. */
    public Division division(Division own) {
        boolean counts = threshold.hasRamp() || (threshold.limit() > 0 && !threshold.isNever());
        return counts || compiler.statefulRoutines() > 0 ? Division.NONE : own;
    }

    /** Whether several routines share state, so that each record must pass them all before the next starts. */
    public boolean goesRowByRow() {
        return compiler.statefulRoutines() > 1;
    }

    /** Hands over the batch whole or, if {@link #goesRowByRow}, in single rows. */
    public void inSteps(Batch batch, Consumer<Batch> step) {
        if (!goesRowByRow()) {
            step.accept(batch);
            return;
        }
        for (int row = 0; row < batch.size(); row++) step.accept(batch.slice(row, row + 1, false));
    }

    /** Starts the account of one batch, whose rejects go to the port {@code reject}. */
    public Rejects begin(Worker worker, Batch batch) {
        return begin(worker, List.of(batch), List.of(wiring.port("reject")), NO_EXTRAS);
    }

    /** As above for aligned batches, each with its port and, if it can be absent, a column that is NULL where it is. */
    public Rejects begin(Worker worker, List<Batch> batches, List<Port> ports, long[] presence) {
        return new Rejects(this, wiring, worker, batches, ports, presence);
    }

    /** Runs a routine whose failures the caller deals with. */
    public Routine.Outcome run(
            Worker worker, Routine routine, List<Batch> batches, long[] extras, @Nullable Cells groupCells) {
        if (!routine.isStateful()) return routine.run(new Routine.Arguments(batches, extras, null, groupCells));
        rulesGate.enter(worker);
        if (globals == null)
            globals = compiler.newGlobals(workingMemory, wiring.node().depth());
        Routine.Outcome outcome = routine.run(new Routine.Arguments(batches, extras, globals, groupCells));
        if (!goesRowByRow()) rulesGate.leave(worker, batches.getFirst());
        return outcome;
    }

    /** The records of an assignment whose input is past being rejected, so that a failure ends the job. */
    public Batch assignOrFail(Worker worker, Transform assignment, List<Batch> inputs, Shape shape) {
        Routine.Outcome outcome = run(worker, assignment.routine(), inputs, NO_EXTRAS, null);
        if (outcome.failures().isEmpty()) return assignment.records(shape, inputs, outcome);
        Routine.Failure first = outcome.failures().getFirst();
        throw new JobFailure(wiring.about(
                worker, inputs.getLast(), first.row(), first.error().describe()));
    }

    /** Counts a batch's records and its failures, in row order. Returns the failure that ends the job, if any. */
    Routine.@Nullable Failure judge(
            Worker worker, Batch batch, int recordCount, List<Routine.Failure> failures, boolean onlyAccount) {
        boolean counts = threshold.hasRamp() || (!failures.isEmpty() && !threshold.isNever());
        if (counts) rejectsGate.enter(worker);
        Routine.Failure last = firstFatal(failures, counts, row -> records + Math.min(recordCount, row + 1));
        if (counts && last == null) {
            records += recordCount;
            if (onlyAccount) rejectsGate.leave(worker, batch);
        }
        return last;
    }

    /** As {@link #judge}, for failures that come after all records have passed. */
    Routine.@Nullable Failure judgeLate(Worker worker, List<Routine.Failure> failures, IntToLongFunction recordsWith) {
        rejectsGate.enter(worker);
        return firstFatal(failures, true, recordsWith);
    }

    private Routine.@Nullable Failure firstFatal(
            List<Routine.Failure> failures, boolean counts, IntToLongFunction recordsWith) {
        for (Routine.Failure failure : failures) {
            if (failure.error().isFatal()
                    || (counts && threshold.isExceeded(++rejects, recordsWith.applyAsLong(failure.row()))))
                return failure;
        }
        return null;
    }

    String advice() {
        if (threshold.limit() == 0 && !threshold.hasRamp())
            return "correct the record or the rule, or set reject-threshold to go on past bad records";
        return "this is reject " + rejects + ", which exceeds the reject-threshold";
    }
}
