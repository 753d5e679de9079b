package dev.abovo.icff;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Scratch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Decoded blocks, shared by all threads and bounded by a grant. A block has one slot that it can be in, and takes that
 * from another only on its second miss in a row, so that a scattering of searches does not drive out the hot blocks.
 */
public final class BlockCache {
    private static final long BUSY = -1;
    private static final long MAX_BYTES = 4L << 30;
    private static final int MAX_SLAB_SLOTS = Ledger.SLAB / EncodedBlocks.BYTES;

    /** For each slot, the number of its block, and of the last one that missed there. Zero is none. */
    private record Slab(long address, AtomicLongArray holders, int[] askers) {}

    private static final Slab REFUSED = new Slab(0, new AtomicLongArray(0), new int[0]);

    private final Grant grant;
    private final int slabSlots;
    private final @Nullable Slab[] slabs;
    private final AtomicLong numbers = new AtomicLong(1);
    private final LongAdder blocksRead = new LongAdder();
    private final LongAdder cacheHits = new LongAdder();

    /** Takes memory as it fills, while the grant has room. */
    public BlockCache(Grant grant) {
        this.grant = grant;
        long slots = Math.min(grant.limit(), MAX_BYTES) / EncodedBlocks.BYTES;
        slabSlots = Math.clamp(slots / 16, 1, MAX_SLAB_SLOTS);
        slabs = new Slab[(int) Math.max(1, slots / slabSlots)];
    }

    Grant grant() {
        return grant;
    }

    /** Numbers for the blocks of a file. */
    long reserve(long blocks) {
        return numbers.getAndAdd(blocks);
    }

    /** How many blocks were decoded. */
    public long blocksRead() {
        return blocksRead.sum();
    }

    public long hits() {
        return cacheHits.sum();
    }

    private synchronized Slab make(int number) {
        Slab slab = slabs[number];
        if (slab != null) return slab;
        long bytes = (long) slabSlots * EncodedBlocks.BYTES;
        slab = grant.hasRoom(bytes)
                ? new Slab(grant.allocate(bytes).address(), new AtomicLongArray(slabSlots), new int[slabSlots])
                : REFUSED;
        slabs[number] = slab;
        return slab;
    }

    /** One thread's way to the blocks of a file. It holds one block at a time, and never waits for another thread. */
    final class Reader implements AutoCloseable {
        private final Scratch scratch;
        private final long firstNumber;
        private long buffers;
        private int bufferBytes;
        private @Nullable Slab held;
        private int heldSlot;
        private long number;
        private long address;
        private int read;
        private int hits;

        Reader(Scratch scratch, long firstNumber) {
            this.scratch = scratch;
            this.firstNumber = firstNumber;
        }

        /** The address of a decoded block, which holds until the next call. */
        long open(SortedTable table, int block) {
            long wanted = firstNumber + table.firstBlock() + block;
            if (wanted == number) return address;
            release();
            int length = table.length(block);
            boolean cached = length <= EncodedBlocks.BYTES && take(wanted);
            if (!cached) {
                if (length > bufferBytes) {
                    bufferBytes = Math.max(length + length / 2, EncodedBlocks.BYTES);
                    buffers = scratch.allocate(2L * bufferBytes);
                }
                if (held == null) address = buffers + bufferBytes;
                table.decode(block, buffers, address);
                read++;
            }
            number = wanted;
            return address;
        }

        /** Takes the block's slot if it is there or may move in, and says whether it is there. */
        private boolean take(long wanted) {
            int place = (int) (wanted % ((long) slabs.length * slabSlots));
            Slab known = slabs[place / slabSlots];
            Slab slab = known != null ? known : make(place / slabSlots);
            if (slab.address() == 0) return false;
            int slot = place % slabSlots;
            long holder = slab.holders().get(slot);
            if (holder != wanted && holder != 0 && slab.askers()[slot] != (int) wanted) {
                slab.askers()[slot] = (int) wanted;
                return false;
            }
            if (holder == BUSY || !slab.holders().compareAndSet(slot, holder, BUSY)) return false;
            held = slab;
            heldSlot = slot;
            address = slab.address() + (long) slot * EncodedBlocks.BYTES;
            if (holder == wanted) hits++;
            return holder == wanted;
        }

        private void release() {
            if (held != null) held.holders().setRelease(heldSlot, number);
            held = null;
            number = 0;
        }

        /** Lets go of the block. It can be used again afterwards. */
        @Override
        public void close() {
            release();
            blocksRead.add(read);
            cacheHits.add(hits);
            read = hits = 0;
        }
    }
}
