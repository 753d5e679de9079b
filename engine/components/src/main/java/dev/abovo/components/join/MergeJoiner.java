package dev.abovo.components.join;

import dev.abovo.components.sort.RowSorter;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowStore;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.SortedRows;
import java.util.ArrayList;
import java.util.List;

/**
 * Joins the output of a sorter that holds all inputs, each key tagged with its input's number.
 *
 * <p>A worker joins the keys that lie within its morsel. The records of the morsel's last key are kept, on disk if they
 * are many, and are joined by the worker whose morsel ends that key.
 */
final class MergeJoiner {
    private static final Word[] ORDINAL_AND_RECORD = {Word.PLAIN, Word.TEXT};

    private final Wiring wiring;
    private final JoinRules rules;
    private final JoinOutput output;
    private final Gate gate;
    private final Grant grant;
    private final RowStore store;
    private final HeldText openKey;
    private Kept[] open;

    MergeJoiner(Wiring wiring, JoinRules rules, JoinOutput output) {
        this.wiring = wiring;
        this.rules = rules;
        this.output = output;
        gate = new Gate(wiring.workers());
        grant = wiring.grant(wiring.memory() / 8);
        store = new RowStore(grant, wiring.job().spillArea());
        wiring.whenFinished(store::close);
        openKey = new HeldText(grant);
        open = newGroup();
    }

    void join(RowSorter sorter) {
        sorter.drain(this::join);
        wiring.workers().once(worker -> {
            Combiner combiner = new Combiner(rules, output, worker, null);
            if (openKey.get(worker.scratch()) != Word.NULL) combiner.complete(open);
            combiner.finish();
        });
    }

    private void join(Worker worker, SortedRows rows) {
        Scratch scratch = worker.scratch();
        long keys = rows.keys(scratch);
        Members[] group = new Members[rules.count()];
        long payloads = rows.payloads(scratch);
        long ordinals = rows.ordinals(scratch);
        for (int input = 0; input < group.length; input++) {
            group[input] = new Members();
            group[input].handles = payloads;
            group[input].ordinals = ordinals;
        }
        int lastStart = rows.count() - 1;
        while (lastStart > 0 && TaggedKeys.sameKey(Mem.word(keys, lastStart - 1L), Mem.word(keys, lastStart)))
            lastStart--;

        gate.enter(worker);
        long before = openKey.get(scratch);
        int at = 0;
        if (before != Word.NULL && TaggedKeys.sameKey(before, Mem.word(keys, 0)))
            at = keep(scratch, keys, 0, rows.count(), group);
        Kept[] ended = null;
        if (at < rows.count()) {
            if (before != Word.NULL) ended = open;
            open = newGroup();
            keep(scratch, keys, lastStart, rows.count(), group);
            openKey.set(Mem.word(keys, lastStart));
        }
        gate.leave(worker);

        Combiner combiner = new Combiner(rules, output, worker, null);
        if (ended != null) combiner.complete(ended);
        while (at < lastStart) {
            at = delimit(keys, at, lastStart, group);
            combiner.complete(group);
        }
        combiner.finish();
        for (int input = 0; ended != null && input < ended.length; input++) ended[input].free();
    }

    /** Points the members at the rows that share the key of row {@code start}, and returns the row after them. */
    private static int delimit(long keys, int start, int end, Members[] group) {
        for (Members members : group) members.from = members.to = 0;
        int row = start;
        for (long first = Mem.word(keys, start);
                row < end && (row == start || TaggedKeys.sameKey(first, Mem.word(keys, row)));
                row++) {
            long key = Mem.word(keys, row);
            Members members = group[TaggedKeys.input(key)];
            if (members.to == 0) members.from = row;
            members.to = row + 1;
        }
        return row;
    }

    private int keep(Scratch scratch, long keys, int start, int end, Members[] group) {
        int after = delimit(keys, start, end, group);
        for (int input = 0; input < group.length; input++) {
            if (group[input].pages() > 0) open[input].add(scratch, group[input]);
        }
        return after;
    }

    private Kept[] newGroup() {
        Kept[] group = new Kept[rules.count()];
        for (int input = 0; input < group.length; input++) group[input] = new Kept();
        return group;
    }

    /** The members of a key that spans morsels. */
    private final class Kept extends Members {
        private static final int SMALL_PAGE = 4096;

        private final List<Page> pages = new ArrayList<>();
        private final Scratch memory = new Scratch(grant, SMALL_PAGE);
        private int loaded = -1;
        private long lastOrdinal;

        void add(Scratch scratch, Members more) {
            long[] columns = {more.ordinals + 8L * more.from, more.handles + 8L * more.from};
            pages.add(store.add(
                    Packing.pack(scratch, ORDINAL_AND_RECORD, columns, more.to - more.from), more.to - more.from));
            lastOrdinal = more.lastOrdinal();
        }

        @Override
        int pages() {
            return pages.size();
        }

        @Override
        void load(int index, Runnable beforeReuse) {
            if (index == loaded) return;
            if (memory.used() > SMALL_PAGE) {
                beforeReuse.run();
                memory.reset();
            }
            Page page = pages.get(index);
            long[] columns = Packing.unpack(memory, ORDINAL_AND_RECORD, store.load(page, memory), page.rows());
            ordinals = columns[0];
            handles = columns[1];
            to = page.rows();
            loaded = index;
        }

        @Override
        long lastOrdinal() {
            return lastOrdinal;
        }

        void free() {
            for (Page page : pages) store.free(page);
            memory.close();
        }
    }
}
