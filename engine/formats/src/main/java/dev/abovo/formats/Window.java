package dev.abovo.formats;

import dev.abovo.memory.Block;
import dev.abovo.memory.Grant;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import org.jspecify.annotations.Nullable;

/** The unread bytes of an input that are at hand, from {@link #start} to {@link #end}, with slack after them. */
abstract class Window {
    long start;
    long end;

    /** Brings {@code bytes} to hand, or else all that are left and then returns false. May move the window. */
    abstract boolean fill(int bytes) throws IOException;

    /** Whether the bytes at hand stay where they are until the phase ends. */
    abstract boolean isMapped();

    /** A mapped file. Its last bytes are copied to a buffer, so that nothing reads past the mapping. */
    static final class Mapped extends Window {
        private final long fileEnd;
        private final Grant grant;
        private @Nullable Block tail;

        Mapped(MappedFile file, Grant grant) {
            this.grant = grant;
            fileEnd = file.address() + file.size();
            start = file.address();
            end = start;
        }

        @Override
        boolean fill(int bytes) {
            if (tail != null) return false;
            if (start + bytes <= fileEnd - Mem.SLACK) {
                end = start + bytes;
                return true;
            }
            tail = grant.allocate(fileEnd - start + 1);
            Mem.copy(start, tail.address(), fileEnd - start);
            end = tail.address() + fileEnd - start;
            start = tail.address();
            return false;
        }

        @Override
        boolean isMapped() {
            return tail == null;
        }

        @Override
        void close() {
            if (tail != null) tail.close();
        }
    }

    /** A pipe, or a file too small to be worth mapping. */
    static final class Streamed extends Window {
        private final ReadableByteChannel channel;
        private Block buffer;
        private boolean ended;

        Streamed(ReadableByteChannel channel, Grant grant) {
            this.channel = channel;
            buffer = grant.allocate(1);
            start = buffer.address();
            end = start;
        }

        @Override
        boolean fill(int bytes) throws IOException {
            int held = (int) (end - start);
            if (ended || held >= bytes) return !ended;
            Mem.copy(start, buffer.address(), held);
            buffer = buffer.atLeast(bytes + 1L, held);
            ByteBuffer room =
                    Mem.segment(buffer.address(), bytes).asByteBuffer().position(held);
            while (room.hasRemaining() && !ended) ended = channel.read(room) < 0;
            start = buffer.address();
            end = start + room.position();
            return !ended;
        }

        @Override
        boolean isMapped() {
            return false;
        }

        @Override
        void close() {
            buffer.close();
        }
    }

    abstract void close();
}
