package dev.abovo.memory;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Memory for one thread's short-lived values, handed out by bumping a pointer and taken back all at once. */
public final class Scratch implements AutoCloseable {
    private static final int CHUNK = (64 << 10) - Mem.SLACK;

    private static final long MANY_BYTES = 8 << 20;

    private final Grant grant;
    private final int chunkBytes;
    private final List<Block> chunks = new ArrayList<>();
    private final List<Block> oversized = new ArrayList<>();
    private @Nullable Block spare;
    private int nextChunk;
    private boolean growing;
    private long chunksBytes;
    private long oversizedBytes;
    private long top;
    private long limit = -1;

    public Scratch(Grant grant) {
        this(grant, CHUNK);
    }

    public Scratch(Grant grant, int chunkBytes) {
        this.grant = grant;
        this.chunkBytes = chunkBytes;
    }

    /** One for values that are read at random. Once they are many it takes huge pages, which the processor finds sooner. */
    public static Scratch growing(Grant grant) {
        Scratch scratch = new Scratch(grant);
        scratch.growing = true;
        return scratch;
    }

    /** Another scratch on the same grant, which its user must close. */
    public Scratch sibling() {
        return new Scratch(grant, chunkBytes);
    }

    /** Until the next allocation, the {@link Mem#SLACK} bytes after these may be overwritten too. */
    public long allocate(long bytes) {
        long address = top;
        long end = address + ((bytes + 7) & ~7L);
        if (end > limit) return allocateElsewhere(bytes);
        top = end;
        return address;
    }

    /** Shortens the latest allocation, which ends at {@code end}. */
    public void giveBack(long end, long newEnd) {
        if (((end + 7) & ~7L) == top) top = (newEnd + 7) & ~7L;
    }

    public long column(int rows) {
        return allocate(8L * rows);
    }

    public long zeroed(long bytes) {
        long address = allocate(bytes);
        Mem.fill(address, bytes, 0);
        return address;
    }

    private long allocateElsewhere(long bytes) {
        if (bytes > chunkBytes) {
            if (spare != null && spare.size() >= bytes) {
                oversized.add(spare);
                oversizedBytes += spare.size();
                spare = null;
                return oversized.getLast().address();
            }
            Block block = grant.allocate(bytes);
            oversized.add(block);
            oversizedBytes += bytes;
            return block.address();
        }
        if (nextChunk == chunks.size())
            chunks.add(grant.allocate(growing && chunksBytes >= MANY_BYTES ? Ledger.SLAB : chunkBytes));
        Block chunk = chunks.get(nextChunk++);
        chunksBytes += chunk.size();
        top = chunk.address() + ((bytes + 7) & ~7L);
        limit = chunk.end();
        return chunk.address();
    }

    /** The bytes in use, counting whole chunks. */
    public long used() {
        return chunksBytes + oversizedBytes;
    }

    /** Ends the life of everything allocated, and keeps the chunks and one larger block for reuse. */
    public void reset() {
        for (Block block : oversized) {
            boolean keep = block.size() <= 4L * chunkBytes && (spare == null || block.size() > spare.size());
            Block dropped = keep ? spare : block;
            if (keep) spare = block;
            if (dropped != null) dropped.close();
        }
        oversized.clear();
        oversizedBytes = 0;
        chunksBytes = 0;
        nextChunk = 0;
        top = 0;
        limit = -1;
    }

    /** Gives all memory back; the scratch can still be used afterwards. */
    @Override
    public void close() {
        reset();
        if (spare != null) spare.close();
        spare = null;
        for (Block block : chunks) block.close();
        chunks.clear();
    }
}
