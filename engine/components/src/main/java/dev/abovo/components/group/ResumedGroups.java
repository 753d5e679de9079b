package dev.abovo.components.group;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.continuous.KeptStates;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.TextSorter;
import org.jspecify.annotations.Nullable;

/**
 * A scan whose table is a cache of {@link KeptStates}: a key's state is fetched when the key first comes, and all are saved
 * when the table is full or the input ends. A group's place for its last record, which a scan does not need, holds its key.
 */
final class ResumedGroups implements Operator {
    private static final int PACKED_AT_ONCE = 1024;

    private final GroupStages stages;
    private final Wiring wiring;
    private final KeptStates kept;
    private final Word[] words;
    private final Gate gate;
    private final Grant grant;
    private @Nullable GroupTable table;

    ResumedGroups(GroupStages stages, KeptStates kept) {
        this.stages = stages;
        this.kept = kept;
        wiring = stages.wiring();
        words = stages.fold().words().toArray(new Word[0]);
        gate = new Gate(wiring.workers());
        grant = wiring.grant(0);
    }

    @Override
    public Demand demand(int input) {
        return stages.demand();
    }

    @Override
    public void start() {
        kept.open();
        table = new GroupTable(stages.fold(), grant);
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        stages.evaluator().inSteps(batch, step -> scan(worker, step));
    }

    private void scan(Worker worker, Batch batch) {
        GroupTable groups = requireNonNull(table);
        Scratch scratch = batch.scratch();
        Rejects rejects = stages.evaluator().begin(worker, batch);
        Subset rows = stages.admit(rejects, batch);
        long keys = stages.rules().key().of(rows.batch());
        long hashes = stages.hashes(scratch, keys, rows.size());
        stages.decodeAhead(rows.batch(), true);

        gate.enter(worker);
        if (groups.bytes() > wiring.memory() / 2) save(groups);
        int known = groups.size();
        long states = groups.find(scratch, keys, hashes, rows.size(), true);
        if (groups.size() > known) fetch(groups, scratch, keys, states, rows.size());
        Subset records = stages.fold()
                .scan(rejects, rows, states, groups.cells(), stages.out().codec());
        gate.leave(worker, batch);

        records = stages.selectOutput(rejects, records);
        rejects.judge(true);
        stages.out().push(worker, rejects.survivors(records).batch());
        rejects.finish();
    }

    /** Gives each group that is new to the table its key, and the state that was saved for it. */
    private void fetch(GroupTable groups, Scratch scratch, long keys, long states, int rows) {
        long fresh = scratch.column(rows);
        int count = GroupTable.latest(states, Columns.filled(scratch, 1, rows), rows, fresh);
        long freshKeys = Columns.gather(scratch, keys, fresh, count);
        groups.keepLast(states, fresh, count, freshKeys);
        long saved = scratch.column(count);
        for (int i = 0; i < count; i++) Mem.setWord(saved, i, kept.find(scratch, Mem.word(freshKeys, i)));
        long[] columns = Packing.unpack(scratch, words, saved, count);
        for (int i = 0; i < count; i++) {
            long state = Mem.word(states, Mem.word(fresh, i));
            for (int word = 0; word < words.length && Mem.word(saved, i) != Word.NULL; word++)
                groups.cells().set(words[word], state + 8L * word, Mem.word(columns[word], i));
        }
    }

    private void save(GroupTable groups) {
        int count = groups.size();
        if (count == 0) return;
        try (Scratch scratch = new Scratch(grant);
                Scratch packing = new Scratch(grant)) {
            long keys = GroupTable.lastRecords(scratch, groups.states(), count);
            new TextSorter().sort(keys, count, scratch.allocate((long) TextSorter.BYTES_PER_TEXT * count));
            kept.save(scratch, entries(groups, packing, keys), count);
        }
        groups.clear(count);
    }

    private KeptStates.Entries entries(GroupTable groups, Scratch scratch, long keys) {
        return new KeptStates.Entries() {
            private int next;
            private long packed;

            @Override
            public long key() {
                return next == groups.size() ? Word.NULL : Mem.word(keys, next);
            }

            @Override
            public long takeState() {
                if (next % PACKED_AT_ONCE == 0) {
                    scratch.reset();
                    packed = pack(groups, scratch, keys + 8L * next, Math.min(PACKED_AT_ONCE, groups.size() - next));
                }
                return Mem.word(packed, next++ % PACKED_AT_ONCE);
            }
        };
    }

    private long pack(GroupTable groups, Scratch scratch, long keys, int count) {
        long states = groups.find(scratch, keys, stages.hashes(scratch, keys, count), count, false);
        long neverSet = Text.of(scratch, "");
        long[] columns = new long[words.length];
        for (int word = 0; word < words.length; word++) {
            columns[word] = scratch.column(count);
            for (int i = 0; i < count; i++) {
                long value = Mem.word(Mem.word(states, i), word);
                Mem.setWord(columns[word], i, value == 0 && words[word] == Word.TEXT ? neverSet : value);
            }
        }
        return Packing.pack(scratch, words, columns, count);
    }

    @Override
    public void finish() {
        wiring.workers().once(worker -> wiring.timed(worker, () -> save(requireNonNull(table))));
    }
}
