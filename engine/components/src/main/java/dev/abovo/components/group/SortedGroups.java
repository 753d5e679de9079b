package dev.abovo.components.group;

import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.components.sort.Neighbours;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ConcatenatedBatch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;

/**
 * A rollup or scan of input whose groups are runs of records. Only the open group's state is kept. Workers take turns
 * only for the records that continue it, unless the rules share state between groups.
 */
final class SortedGroups implements Divisible {
    private static final String ADVICE = "sort it first, or set sorted-input: false";

    private final GroupStages stages;

    private final boolean scan;
    private final Neighbours neighbours;
    private final Gate gate;
    private final OpenGroup open;

    /** Each worker's, for the groups that start within its batch. */
    private final List<OpenGroup> own = new ArrayList<>();

    SortedGroups(GroupStages stages, boolean scan) {
        this.stages = stages;
        this.scan = scan;

        Routine keyChange = stages.rules().keyChange();
        neighbours = new Neighbours(
                stages.wiring(),
                stages.input(),
                stages.rules().key(),
                keyChange == null ? new Demand() : keyChange.demand(0));
        gate = new Gate(stages.wiring().workers());
        Grant grant = stages.wiring().grant(0);
        open = new OpenGroup(stages, scan, grant);
        for (int i = 0; i < stages.wiring().workers().count(); i++) own.add(new OpenGroup(stages, scan, grant));
    }

    @Override
    public Division division() {
        return stages.division(scan);
    }

    @Override
    public Demand demand(int input) {
        Routine keyChange = stages.rules().keyChange();
        Demand demand = stages.demand().add(neighbours.demand());
        return keyChange == null ? demand : demand.add(keyChange.demand(0)).add(keyChange.demand(1));
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        stages.evaluator().inSteps(batch, step -> {
            Rejects rejects = stages.evaluator().begin(worker, step);
            Subset rows = stages.admit(rejects, step);
            Subset records = fold(worker, rejects, rows, stages.rules().key().of(rows.batch()));
            rejects.judge(scan);
            if (scan) stages.out().push(worker, rejects.survivors(records).batch());
            rejects.finish();
        });
    }

    /** Folds prepared rows in. Returns a scan's output; a rollup's is sent as its groups end. */
    Subset fold(Worker worker, Rejects rejects, Subset rows, long keys) {
        if (rows.size() == 0) return rows;
        long starts = starts(worker, rows, keys);
        stages.decodeAhead(rows.batch(), scan);
        int continuing = 0;
        while (continuing < rows.size() && Mem.word(starts, continuing) != Operators.TRUE) continuing++;
        Subset records = continuing == rows.size() || stages.rules().compiler().statefulRoutines() > 0
                ? foldInTurn(worker, rejects, rows, starts)
                : foldApart(worker, rejects, rows, starts, continuing);
        return scan ? stages.selectOutput(rejects, records) : records;
    }

    private Subset foldInTurn(Worker worker, Rejects rejects, Subset rows, long starts) {
        gate.enter(worker);
        OpenGroup.Folded all = open.advance(worker, rejects, rows, starts);
        gate.leave(worker, rows.batch());
        all.output().run();
        return all.records();
    }

    /** Folds the new groups first, and only then waits for the one that the first rows continue. */
    private Subset foldApart(Worker worker, Rejects rejects, Subset rows, long starts, int continuing) {
        Scratch scratch = rows.batch().scratch();
        OpenGroup last = own.get(worker.index());
        OpenGroup.Folded rest =
                last.advance(worker, rejects, rows.slice(continuing, rows.size()), starts + 8L * continuing);
        Subset first = rows.slice(0, continuing);
        gate.enter(worker);
        if (continuing > 0) first = open.advance(worker, rejects, first, starts).records();
        Runnable output = open.complete(worker, scratch);
        open.takeOver(last, scratch);
        gate.leave(worker, rows.batch());
        output.run();
        rest.output().run();
        if (!scan) return rows;
        Batch later = rest.records().batch();
        return rows.carrying().with(continuing == 0 ? later : new ConcatenatedBatch(first.batch(), later, rows.size()));
    }

    private long starts(Worker worker, Subset rows, long keys) {
        Neighbours.View view = neighbours.see(worker, rows.batch(), keys);
        Routine keyChange = stages.rules().keyChange();
        if (keyChange == null)
            return neighbours.starts(worker, view, stages.rules().checksOrder(), ADVICE);
        int skipped = view.opensFlow() ? 1 : 0;
        long starts = rows.batch().scratch().zeroed(8L * rows.size());
        Batch current = rows.batch().slice(skipped, rows.size(), rows.batch().isLast());
        Routine.Outcome outcome = stages.evaluator()
                .run(
                        worker,
                        keyChange,
                        List.of(view.previous().slice(skipped, rows.size(), current.isLast()), current),
                        new long[0],
                        null);
        for (int row = 0; row < current.size(); row++)
            Mem.setWord(
                    starts,
                    (long) skipped + row,
                    Operators.truth(Mem.word(outcome.outputs()[0], row) == Operators.TRUE));
        for (int row = skipped; stages.input().layout().isParallel() && row < rows.size(); row++) {
            if (view.opensPartition(row)) Mem.setWord(starts, row, Operators.TRUE);
        }
        for (Routine.Failure failure : outcome.failures()) {
            if (stages.input().layout().isParallel() && view.opensPartition(failure.row() + skipped)) continue;
            Batch culprit = failure.input() == 0 ? view.previous() : rows.batch();
            throw new JobFailure(stages.wiring()
                    .about(
                            worker,
                            culprit,
                            failure.row() + skipped,
                            "key_change cannot tell the groups apart: "
                                    + failure.error().describe()));
        }
        return starts;
    }

    @Override
    public void finish() {
        if (!scan)
            stages.wiring()
                    .workers()
                    .once(worker -> open.complete(worker, worker.scratch()).run());
    }
}
