package dev.abovo.formats;

import dev.abovo.memory.Block;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Compresses a stream on all workers. Appending only fills blocks; whoever calls {@link #catchUp} turns the full ones into
 * members, which go on in their order.
 */
public final class CompressingSink implements ByteSink {
    private final Compression codec;
    private final Consumer<byte[]> members;
    private final Grant grant;
    private final int blockBytes;
    private final Deque<Member> full = new ArrayDeque<>();
    private final Deque<Member> unwritten = new ArrayDeque<>();
    private @Nullable Block filling;
    private int filled;
    private boolean any;

    private static final class Member {
        final Block block;
        final int length;
        byte @Nullable [] packed;

        Member(Block block, int length) {
            this.block = block;
            this.length = length;
        }
    }

    public CompressingSink(Compression codec, Consumer<byte[]> members, Grant grant, long memory) {
        this.codec = codec;
        this.members = members;
        this.grant = grant;
        blockBytes = Math.clamp(memory / 4, 16 << 10, 896 << 10);
    }

    @Override
    public synchronized void append(long address, long length) {
        for (long done = 0; done < length; ) {
            if (filling == null) filling = grant.allocate(blockBytes);
            int count = (int) Math.min(length - done, blockBytes - filled);
            Mem.copy(address + done, filling.address() + filled, count);
            done += count;
            filled += count;
            if (filled == blockBytes) seal(filling);
        }
    }

    private void seal(Block block) {
        full.add(new Member(block, filled));
        unwritten.add(full.getLast());
        filling = null;
        filled = 0;
        any = true;
    }

    private synchronized @Nullable Member take() {
        return full.poll();
    }

    public void catchUp() {
        for (Member member; (member = take()) != null; ) {
            byte[] packed = codec.compress(Mem.read(member.block.address(), member.length));
            member.block.close();
            synchronized (this) {
                member.packed = packed;
                for (byte[] next;
                        !unwritten.isEmpty() && (next = unwritten.getFirst().packed) != null;
                        unwritten.remove()) members.accept(next);
            }
        }
    }

    /** A file without a member would not be valid, so an empty stream gets an empty one. */
    public synchronized void finish() {
        if (filling != null || !any) seal(filling != null ? filling : grant.allocate(1));
        catchUp();
    }
}
