package dev.abovo.components.join;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Worker;
import org.jspecify.annotations.Nullable;

/** One worker's collection of a join's results for one morsel. It decides what becomes of each key's records. */
final class Combiner {
    private final JoinRules rules;
    private final JoinOutput output;
    private final Worker worker;
    private final int count;
    private final int capacity;
    private final long maxBytes;
    private final boolean placing;
    private final @Nullable Batch driving;
    private final long[] current;
    private final Pending matched;
    private final @Nullable Pending[] unused;
    private final Runnable flushAll = this::flushEarly;

    // Where the results of the records at hand belong, in the order that maintain-order keeps.
    private long rank;
    private long ordinal;

    /** {@code driving} is the batch that the handles of the driving input are rows of, if they are. */
    Combiner(JoinRules rules, JoinOutput output, Worker worker, @Nullable Batch driving) {
        this.rules = rules;
        this.output = output;
        this.worker = worker;
        this.driving = driving;
        count = rules.count();
        int morselBytes = output.wiring().job().options().morselBytes();
        capacity = Math.max(2, morselBytes / 32);
        maxBytes = 8L * morselBytes;
        placing = output.needsPlaces();
        current = new long[count];
        matched = new Pending(JoinOutput.MATCHED, count);
        unused = new Pending[count];
    }

    /** Rows of handles that wait to be sent, with their places. */
    private final class Pending {
        private final int kind;
        private final long[] handles;
        private final long[] places;
        private int size;
        private long bytes;

        Pending(int kind, int columns) {
            this.kind = kind;
            handles = new long[columns];
            places = new long[placing ? 2 : 0];
            Scratch memory = driving != null ? driving.scratch() : worker.scratch();
            for (int i = 0; i < columns; i++) handles[i] = memory.column(capacity);
            for (int i = 0; i < places.length; i++) places[i] = memory.column(capacity);
        }

        void set(int column, long handle) {
            Mem.setWord(handles[column], size, handle);
            bytes += handle == Word.NULL ? 0 : Text.length(handle);
        }

        void endRow() {
            if (placing) {
                Mem.setWord(places[0], size, rank);
                Mem.setWord(places[1], size, ordinal);
            }
            if (++size == capacity || bytes > maxBytes) flush(false);
        }

        void flush(boolean last) {
            if (size > 0) output.send(worker, new JoinOutput.Results(kind, handles, size, driving, last), places);
            size = 0;
            bytes = 0;
        }
    }

    /** A shortcut for a join of two inputs. */
    void pair(long first, long second) {
        matched.set(0, first);
        matched.set(1, second);
        matched.endRow();
    }

    /** Whether the transform runs for these records. */
    boolean fires(Members[] group) {
        for (int input = 0; input < count; input++) {
            if (rules.input(input).required() && group[input].pages() == 0) return false;
        }
        return true;
    }

    /** Handles all the records of one key. */
    void complete(Members[] group) {
        boolean fires = fires(group);
        if (fires) combine(group);
        for (int input = 0; input < count; input++) {
            if (!fires || rules.input(input).dedup()) setAside(group, input, fires);
        }
    }

    /** Makes every combination of the records. */
    void combine(Members[] group) {
        placeAfterDriving(group);
        combine(group, 0);
    }

    /** Results without a driving record come last, by the input and ordinal of the last record under their key. */
    private void placeAfterDriving(Members[] group) {
        for (int input = 0; placing && input < count; input++) {
            if (input != rules.driving() && group[input].pages() > 0) {
                rank = input + 1L;
                ordinal = group[input].lastOrdinal();
            }
        }
    }

    private void combine(Members[] group, int input) {
        if (input == count) {
            for (int i = 0; i < count; i++) matched.set(i, current[i]);
            matched.endRow();
            return;
        }
        Members members = group[input];
        if (members.pages() == 0) {
            current[input] = Word.NULL;
            combine(group, input + 1);
        }
        for (int page = 0; page < members.pages(); page++) {
            members.load(page, flushAll);
            for (int row = members.from; row < members.to; row++) {
                current[input] = Mem.word(members.handles, row);
                placeAt(members, input, row);
                combine(group, input + 1);
                if (rules.input(input).dedup()) return;
            }
        }
    }

    private void placeAt(Members members, int input, int row) {
        if (placing && input == rules.driving()) {
            rank = 0;
            ordinal = Mem.word(members.ordinals, row);
        }
    }

    /** Sends an input's records to its unused port: all of them, or all but the first. */
    void setAside(Members[] group, int input, boolean keepFirst) {
        Members members = group[input];
        placeAfterDriving(group);
        for (int page = 0; page < members.pages(); page++) {
            members.load(page, flushAll);
            for (int row = members.from + (keepFirst && page == 0 ? 1 : 0); row < members.to; row++) {
                placeAt(members, input, row);
                setAside(input, Mem.word(members.handles, row));
            }
        }
    }

    void setAside(int input, long handle) {
        Pending pending = unused[input];
        if (pending == null) unused[input] = pending = new Pending(input, 1);
        pending.set(0, handle);
        pending.endRow();
    }

    /** Sends all that waits. The last flush of a morsel says so. */
    private void flush(boolean last) {
        matched.flush(last);
        for (Pending pending : unused) {
            if (pending != null) pending.flush(last);
        }
    }

    private void flushEarly() {
        flush(false);
    }

    /** Sends the rest. */
    void finish() {
        flush(driving == null || driving.isLast());
    }
}
