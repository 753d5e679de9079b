package dev.abovo.memory;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Checksummed pages on disk, shared by an operator's workers. The file is made on the first write and unlinked at once,
 * so that it goes with its process however that ends.
 */
public final class SpillFile implements AutoCloseable {
    /** Smaller reads and writes are better off in the page cache. */
    private static final int DIRECT_BYTES = 64 << 10;

    private final SpillArea area;
    private final boolean direct;
    private final AtomicLong size = new AtomicLong();
    private final Background background = new Background();
    private Disk.@Nullable Handle handle;

    public SpillFile(SpillArea area, long usualPageBytes) {
        this.area = area;
        direct = usualPageBytes >= DIRECT_BYTES;
    }

    /** A file that keeps its name. */
    SpillFile(SpillArea area, Path path, OpenOption... options) throws IOException {
        this(area, DIRECT_BYTES);
        open(path, options);
    }

    public Writer writer(Grant grant, int bufferBytes) {
        return new Writer(grant, bufferBytes);
    }

    /** The bytes of buffer that {@link #read} needs. */
    public static long bufferBytes(Page page) {
        if (page.isResident()) return 0;
        return page.storedLength + 3L * Disk.SECTOR + (page.storedLength < page.length ? page.length : 0);
    }

    /** The address of the page's bytes, which are read into the buffer if they are not resident. */
    public long read(Page page, long buffer) {
        if (page.isResident()) return page.address;
        long start = page.position & -Disk.SECTOR;
        long length = sectors(page.position + page.storedLength) - start;
        long target = sectors(buffer);
        try {
            handle().read(target, (int) length, start);
        } catch (IOException e) {
            throw area.unreadable(e);
        }
        long stored = target + page.position - start;
        if (Mem.checksum(stored, page.storedLength) != page.checksum) throw area.damaged();
        if (page.storedLength == page.length) return stored;
        Lz4.decompress(stored, page.storedLength, target + length, page.length);
        return target + length;
    }

    public long read(Page page, Scratch scratch) {
        return page.isResident() ? page.address : read(page, scratch.allocate(bufferBytes(page)));
    }

    /** The same pages, all resident in the scratch. They are read side by side. */
    public List<Page> load(List<Page> pages, Scratch scratch) {
        List<Future<Page>> reads = new ArrayList<>();
        for (Page page : pages) {
            long buffer = scratch.allocate(bufferBytes(page));
            reads.add(
                    page.isResident()
                            ? CompletableFuture.completedFuture(page)
                            : background.start(() -> Page.resident(read(page, buffer), page.length, page.rows())));
        }
        List<Page> loaded = new ArrayList<>();
        for (Future<Page> read : reads) loaded.add(Background.await(read));
        return loaded;
    }

    synchronized Disk.Handle handle() throws IOException {
        if (handle == null) {
            area.disk().createFolders(area.folder());
            Path path = area.folder()
                    .resolve("spill-"
                            + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            try {
                open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
            } finally {
                area.disk().delete(path);
            }
        }
        return requireNonNull(handle);
    }

    private void open(Path path, OpenOption... options) throws IOException {
        Disk.Handle opened = area.disk().open(path, options);
        handle = opened;
        Disk.Handle unbuffered = direct ? area.disk().openDirect(path) : null;
        if (unbuffered != null) {
            handle = unbuffered;
            opened.close();
        }
    }

    /** Writes whole sectors, and returns where. */
    long append(long address, int length) throws IOException {
        long position = size.getAndAdd(length);
        handle().write(address, length, position);
        return position;
    }

    static long sectors(long bytes) {
        return (bytes + Disk.SECTOR - 1) & -Disk.SECTOR;
    }

    @Override
    public void close() {
        background.close();
        closeHandle();
    }

    private synchronized void closeHandle() {
        try {
            if (handle != null) handle.close();
            handle = null;
        } catch (IOException e) {
            throw area.unwritable(e);
        }
    }

    /** One thread's way in. It gathers pages into large writes, and fills one buffer while another is written. Pages can be read only after a flush. */
    public final class Writer implements AutoCloseable {
        private final Grant grant;
        private List<Page> waiting = new ArrayList<>();
        private Block buffer;
        private int filled;

        /** Gives back the other buffer, once that is written. */
        private @Nullable Future<Block> writing;

        private Writer(Grant grant, int bufferBytes) {
            this.grant = grant;
            buffer = grant.allocate(bufferBytes + 2L * Disk.SECTOR);
        }

        public Page write(long address, int length, int rows) {
            boolean compress = area.shouldCompress();
            long needed = (compress ? length + length / 128 + 32L : length) + 2L * Disk.SECTOR;
            if (filled + needed > buffer.size()) {
                if (direct && filled > 0) {
                    writeBehind();
                } else {
                    flush();
                }
                buffer = buffer.atLeast(needed, 0);
            }
            long target = sectors(buffer.address()) + filled;
            Page page = new Page(0, length, rows);
            page.position = filled;
            page.storedLength = compress
                    ? Math.min(length, area.lz4().compress(address, length, target, buffer.end() - target))
                    : length;
            if (page.storedLength == length) Mem.copy(address, target, length);
            page.checksum = Mem.checksum(target, page.storedLength);
            filled += page.storedLength;
            waiting.add(page);
            return page;
        }

        /** Writes a column of texts as {@link Rows}. */
        public Page writeRows(Scratch scratch, long texts, int rows) {
            long start = scratch.allocate(Rows.room(texts, rows));
            return write(start, Math.toIntExact(Rows.appendAll(start, texts, rows) - start), rows);
        }

        private void writeBehind() {
            Block full = buffer;
            Block free = awaitOther();
            buffer = free != null ? free : grant.allocate(full.size());
            Runnable write = takeFilled(full);
            writing = background.start(() -> {
                try {
                    write.run();
                    return full;
                } catch (RuntimeException e) {
                    full.close();
                    throw e;
                }
            });
        }

        private @Nullable Block awaitOther() {
            Future<Block> pending = writing;
            writing = null;
            return pending == null ? null : Background.await(pending);
        }

        /** The writing of what waits in a buffer. */
        private Runnable takeFilled(Block full) {
            List<Page> pages = waiting;
            int length = filled;
            waiting = new ArrayList<>();
            filled = 0;
            return () -> {
                try {
                    long start = System.nanoTime();
                    Mem.fill(sectors(full.address()) + length, sectors(length) - length, 0);
                    long position = append(sectors(full.address()), (int) sectors(length));
                    area.wrote(length, System.nanoTime() - start);
                    for (Page page : pages) page.position += position;
                } catch (IOException e) {
                    throw area.unwritable(e);
                }
            };
        }

        public void flush() {
            if (!waiting.isEmpty()) takeFilled(buffer).run();
            freeOther();
        }

        private void freeOther() {
            Block other = awaitOther();
            if (other != null) other.close();
        }

        /** Frees the buffers without flushing. */
        @Override
        public void close() {
            buffer.close();
            freeOther();
        }
    }
}
