package dev.abovo.components.continuous;

import dev.abovo.memory.Block;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.file.Path;

/** A {@link SegmentFile} whose rows are keys in order, each followed by its state. It is checked whole when it is opened. */
final class StateRun implements AutoCloseable {
    private final SegmentFile file;

    /** Where the body of each part starts and ends. */
    private Block index;

    private int parts;

    StateRun(Path path, Grant grant) {
        file = new SegmentFile(path);
        index = grant.allocate(256);
        try {
            for (SegmentFile.Extent part = file.first(); part != null; part = file.after(part), parts++) {
                if (16L * parts == index.size()) index = index.atLeast(2 * index.size(), index.size());
                Mem.setWord(index.address(), 2L * parts, file.verifiedBody(part));
                Mem.setWord(index.address(), 2L * parts + 1, start(parts) + part.length());
            }
        } catch (JobFailure damaged) {
            close();
            throw damaged;
        }
    }

    String description() {
        return file.contents().description();
    }

    long keys() {
        return file.contents().rows() / 2;
    }

    long bytes() {
        return file.size();
    }

    private long start(int part) {
        return Mem.word(index.address(), 2L * part);
    }

    private long end(int part) {
        return Mem.word(index.address(), 2L * part + 1);
    }

    /** A key's state, or NULL. */
    long find(Scratch scratch, long key) {
        int low = 0;
        for (int high = parts; high - low > 1; ) {
            int middle = (low + high) >>> 1;
            if (Text.compare(Rows.at(scratch, start(middle)), key) <= 0) {
                low = middle;
            } else {
                high = middle;
            }
        }
        for (long at = start(low); at < end(low); at = Rows.skip(Rows.skip(at))) {
            int order = Text.compare(Rows.at(scratch, at), key);
            if (order == 0) return Rows.at(scratch, Rows.skip(at));
            if (order > 0) break;
        }
        return Word.NULL;
    }

    KeptStates.Entries entries(Scratch scratch) {
        return new KeptStates.Entries() {
            private int part;
            private long at = start(0);

            @Override
            public long key() {
                return part == parts ? Word.NULL : Rows.at(scratch, at);
            }

            @Override
            public long takeState() {
                long state = Rows.skip(at);
                at = Rows.skip(state);
                if (at == end(part) && ++part < parts) at = start(part);
                return Rows.at(scratch, state);
            }
        };
    }

    @Override
    public void close() {
        index.close();
        file.close();
    }
}
