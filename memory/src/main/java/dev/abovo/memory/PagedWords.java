package dev.abovo.memory;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An array of words that grows as it is written. What its grant cannot hold waits in a spill file. Not thread-safe. */
public final class PagedWords implements AutoCloseable {
    private static final int SHIFT = 9;
    private static final int PAGE_WORDS = 1 << SHIFT;
    private static final int PAGE_BYTES = 8 * PAGE_WORDS;

    private final Grant grant;
    private final SpillArea area;
    private final Scratch frames;
    private final Deque<Integer> resident = new ArrayDeque<>();
    private final BitSet changed = new BitSet();
    private final BitSet stored = new BitSet();

    /** Zero for a page that is not in memory. */
    private long[] addresses = new long[0];

    private int[] checksums = new int[0];
    private Disk.@Nullable Handle file;

    public PagedWords(Grant grant, SpillArea area) {
        this.grant = grant;
        this.area = area;
        frames = new Scratch(grant, 16 * PAGE_BYTES);
    }

    /** Zero if the word was never set. */
    public long get(long index) {
        return Mem.word(address((int) (index >>> SHIFT)), index & (PAGE_WORDS - 1));
    }

    public void set(long index, long word) {
        int page = (int) (index >>> SHIFT);
        Mem.setWord(address(page), index & (PAGE_WORDS - 1), word);
        changed.set(page);
    }

    /** Keeps a text in the words from an index on, and returns the index after them. */
    public long setText(long index, long text) {
        int length = Text.length(text);
        long next = index;
        set(next++, length);
        for (int at = 0; at < length; at += 8) set(next++, Mem.getLong(Text.address(text) + at));
        return next;
    }

    public long getText(Scratch scratch, long index) {
        long length = get(index);
        long start = scratch.allocate(length);
        for (long word = 0; 8 * word < length; word++) Mem.setWord(start, word, get(index + 1 + word));
        return Text.of(scratch, start, length);
    }

    private long address(int page) {
        return page < addresses.length && addresses[page] != 0 ? addresses[page] : load(page);
    }

    private long load(int page) {
        if (page >= addresses.length) {
            addresses = Arrays.copyOf(addresses, page + 1 + page / 2);
            checksums = Arrays.copyOf(checksums, addresses.length);
        }
        try {
            long frame = resident.isEmpty() || grant.hasRoom(PAGE_BYTES)
                    ? frames.allocate(PAGE_BYTES)
                    : evict(resident.remove());
            if (stored.get(page)) {
                file().read(frame, PAGE_BYTES, (long) page * PAGE_BYTES);
                if (Mem.checksum(frame, PAGE_BYTES) != checksums[page]) throw new IOException("it is damaged");
            } else {
                Mem.fill(frame, PAGE_BYTES, 0);
            }
            resident.add(page);
            addresses[page] = frame;
            return frame;
        } catch (IOException e) {
            throw new JobFailure(
                    "use a spill file in " + area.folder() + " (check that disk, or choose another --work-dir)", e);
        }
    }

    private long evict(int page) throws IOException {
        long frame = addresses[page];
        addresses[page] = 0;
        if (changed.get(page)) {
            long start = System.nanoTime();
            file().write(frame, PAGE_BYTES, (long) page * PAGE_BYTES);
            if (!stored.get(page)) area.wrote(PAGE_BYTES, System.nanoTime() - start);
            checksums[page] = Mem.checksum(frame, PAGE_BYTES);
            changed.clear(page);
            stored.set(page);
        }
        return frame;
    }

    private Disk.Handle file() throws IOException {
        if (file == null) {
            area.disk().createFolders(area.folder());
            Path path = area.folder().resolve("spill-" + UUID.randomUUID());
            file = area.disk()
                    .open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE);
            area.disk().delete(path);
        }
        return requireNonNull(file);
    }

    /** Closes the spill file. The grant's owner frees the memory. */
    @Override
    public void close() {
        try (Disk.Handle _ = file) {
            file = null;
        } catch (IOException e) {
            throw new JobFailure("close a spill file in " + area.folder(), e);
        }
    }
}
