package dev.abovo.icff;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A range of rows from several generations, merged by key. Among equal keys, the newest generation comes first. */
public final class IcffCursor {
    /** A read stops once it has copied this much, however few rows that is. */
    private static final int READ_BYTES = 1 << 19;

    private final Scratch memory;
    private final BlockCache.Reader reader;
    private final int key;
    private final long high;
    private final PriorityQueue<Lane> waiting = new PriorityQueue<>();
    private @Nullable Lane current;

    IcffCursor(Scratch memory, BlockCache.Reader reader, List<Generation> generations, int key, long low, long high) {
        this.memory = memory;
        this.reader = reader;
        this.key = key;
        this.high = high;
        try (reader) {
            for (int age = 0; age < generations.size(); age++) {
                Lane lane = new Lane(generations.get(age), age);
                if (lane.seek(low)) waiting.add(lane);
            }
        }
        current = waiting.poll();
    }

    public boolean hasMore() {
        return current != null;
    }

    /** Copies up to so many rows to the scratch, and returns their number. {@code keys} is zero if they are not wanted. */
    public int read(Scratch scratch, long keys, long records, int most) {
        int count = 0;
        try (reader) {
            for (long bytes = 0; current != null && count < most && bytes < READ_BYTES; count++) {
                if (keys != 0) Mem.setWord(keys, count, Text.copy(scratch, Rows.at(scratch, current.at)));
                long payload = Rows.at(scratch, Rows.skip(current.at));
                long record = key == 0
                        ? Text.copy(scratch, payload)
                        : BatchProbe.fetch(scratch, reader, current.generation, payload);
                Mem.setWord(records, count, record);
                bytes += Text.length(record);
                advance(current);
            }
        }
        return count;
    }

    /** Passes over the rest, and returns how many they were. */
    public long count() {
        long count = 0;
        try (reader) {
            for (; current != null; count++) advance(current);
        }
        return count;
    }

    private void advance(Lane lane) {
        boolean more = lane.step();
        if (more && (waiting.isEmpty() || lane.compareTo(waiting.peek()) < 0)) return;
        if (more) waiting.add(lane);
        current = waiting.poll();
    }

    /** The place in one generation, with a copy of its block. */
    private final class Lane implements Comparable<Lane> {
        private final Generation generation;
        private final SortedTable table;
        private final int age;
        private int block;
        private long buffer;
        private int bufferBytes;
        private long at;
        private long end;

        Lane(Generation generation, int age) {
            this.generation = generation;
            this.age = age;
            table = generation.table(key);
        }

        boolean seek(long low) {
            if (!enter(table.locate(low))) return false;
            while (BatchProbe.compare(at, low) < 0) at = Rows.skip(Rows.skip(at));
            return isInRange();
        }

        private boolean enter(int number) {
            block = number;
            if (block == table.blocks()) return false;
            int length = table.length(block);
            if (length > bufferBytes) {
                bufferBytes = length <= EncodedBlocks.BYTES ? EncodedBlocks.BYTES : length + length / 2;
                buffer = memory.allocate(bufferBytes);
            }
            Mem.copy(reader.open(table, block), buffer, length);
            at = buffer;
            end = buffer + length;
            return true;
        }

        boolean step() {
            at = Rows.skip(Rows.skip(at));
            return (at < end || enter(block + 1)) && isInRange();
        }

        private long keyAddress() {
            return at + Rows.headerBytes(Mem.getUnsignedByte(at));
        }

        private int keyLength() {
            return (int) (Rows.skip(at) - keyAddress());
        }

        private boolean isInRange() {
            return Text.compare(
                            keyAddress(),
                            Math.min(keyLength(), Text.length(high)),
                            Text.address(high),
                            Text.length(high))
                    <= 0;
        }

        @Override
        public int compareTo(Lane other) {
            int order = Text.compare(keyAddress(), keyLength(), other.keyAddress(), other.keyLength());
            return order != 0 ? order : age - other.age;
        }
    }
}
