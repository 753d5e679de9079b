package dev.abovo.sortmerge;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Background;
import dev.abovo.memory.Block;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Page;
import dev.abovo.memory.SpillFile;
import dev.abovo.memory.Text;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A position in a run. The next page is read ahead, and a page stays loaded while any slice uses it. */
final class RunCursor {
    /** A page in memory. */
    static final class Loaded {
        private final long address;
        private final long offsets;
        private final int rows;
        private final @Nullable Block block;
        private final AtomicInteger users = new AtomicInteger(1);

        Loaded(Page page, SpillFile file, Grant grant) {
            block = page.isResident() ? null : grant.allocate(SpillFile.bufferBytes(page));
            address = file.read(page, block == null ? 0 : block.address());
            rows = page.rows();
            offsets = address + page.length() - 4L * rows;
        }

        long start(int row) {
            return row == rows ? offsets : address + Mem.getInt(offsets + 4L * row);
        }

        int compare(int row, Loaded other, int otherRow) {
            long start = start(row);
            long otherStart = other.start(otherRow);
            return Text.compare(
                    start, (int) (start(row + 1) - start), otherStart, (int) (other.start(otherRow + 1) - otherStart));
        }

        void release() {
            if (users.decrementAndGet() == 0 && block != null) block.close();
        }
    }

    record Slice(Loaded page, int from, int to) {}

    private final Run run;
    private final Grant grant;
    private final Background reads;
    private int nextPage;
    private @Nullable Future<Loaded> ahead;
    private @Nullable Loaded page;
    private int row;

    RunCursor(Run run, Grant grant, Background reads) {
        this.reads = reads;
        this.run = run;
        this.grant = grant;
        readAhead();
    }

    private void readAhead() {
        Page next = nextPage < run.pages().size() ? run.pages().get(nextPage++) : null;
        if (next == null) {
            ahead = null;
        } else if (next.isResident()) {
            ahead = CompletableFuture.completedFuture(new Loaded(next, run.file(), grant));
        } else {
            ahead = reads.start(() -> new Loaded(next, run.file(), grant));
        }
    }

    /** Moves to a page with rows left; false at the end. */
    boolean ready() {
        if (page != null && row < page.rows) return true;
        if (page != null) page.release();
        page = null;
        if (ahead == null) return false;
        page = Background.await(ahead);
        row = 0;
        readAhead();
        return true;
    }

    Loaded page() {
        return requireNonNull(page);
    }

    /** The last of the next {@code step} rows, or of the page. */
    int lastWithin(int step) {
        return Math.min(row + step, page().rows) - 1;
    }

    /** Takes those of the next {@code step} rows that do not sort after the bound. */
    @Nullable
    Slice takeThrough(Loaded bound, int boundRow, int step) {
        Loaded current = page();
        if (current.compare(row, bound, boundRow) > 0) return null;
        int low = row + 1;
        int high = lastWithin(step) + 1;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (current.compare(middle, bound, boundRow) <= 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        Slice slice = new Slice(current, row, low);
        current.users.incrementAndGet();
        row = low;
        return slice;
    }
}
