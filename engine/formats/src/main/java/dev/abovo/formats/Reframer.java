package dev.abovo.formats;

import dev.abovo.memory.Block;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Finds the records of a format in pieces of bytes that need not end where those do. */
public final class Reframer {
    /** The most bytes that may wait for the rest of their record. */
    public static final int MAX_PENDING = 1 << 20;

    /**
     * Whole records, end to end.
     *
     * @param pieces for each record, the number of the piece in which it ends
     */
    public record Framed(Chunk records, long pieces) {}

    private final RecordParser parser;
    private final boolean lines;
    private final Grant grant;

    /** For each stream, the bytes after its last whole record. */
    private final @Nullable Block[] pending;

    private final int[] pendingBytes;
    private int streamsPending;

    public Reframer(RecordCodec codec, Grant grant, int streams) {
        parser = codec.parser();
        lines = codec.type().isLines();
        this.grant = grant;
        pending = new Block[streams];
        pendingBytes = new int[streams];
    }

    /** For pieces that lie end to end; null unless each is one record. Any thread may call it at any time. */
    public @Nullable Framed ifOneEach(Scratch scratch, long pieces, int count) {
        long start = Text.address(Mem.word(pieces, 0));
        long at = start;
        for (int piece = 0; piece < count; piece++) {
            long end = at + Text.length(Mem.word(pieces, piece));
            if (at == end || recordEnd(scratch, at, end) != end) return null;
            at = end;
        }
        return new Framed(new Chunk(start, (int) (at - start), false), Columns.sequence(scratch, 0, count));
    }

    /** The end of the first record, or {@code start} if it is not whole. */
    private long recordEnd(Scratch scratch, long start, long end) {
        return parser.boundary(scratch, start, lines ? start : start + 1, end);
    }

    // Callers of the methods below take turns.

    public boolean hasPending() {
        return streamsPending > 0;
    }

    public int pendingBytes(int stream) {
        return pendingBytes[stream];
    }

    /** Adds each piece to the stream that a column gives for it, and returns the records that are whole now. */
    public Framed add(Scratch scratch, long pieces, long streams, int count) {
        long added = Columns.totalLength(pieces, count);
        long start = scratch.allocate(
                added + Arrays.stream(pendingBytes).asLongStream().sum());
        long endsIn = scratch.allocate(8 * added);
        long at = start;
        long records = 0;
        for (int piece = 0; piece < count; piece++) {
            int stream = (int) Mem.word(streams, piece);
            Block bytes = append(stream, Mem.word(pieces, piece));
            long end = bytes.address() + pendingBytes[stream];
            long whole = bytes.address();
            for (long next; whole < end && (next = recordEnd(scratch, whole, end)) > whole; whole = next)
                Mem.setWord(endsIn, records++, piece);
            Mem.copy(bytes.address(), at, whole - bytes.address());
            at += whole - bytes.address();
            if (whole > bytes.address()) Mem.copy(whole, bytes.address(), end - whole);
            setPending(stream, (int) (end - whole));
            if (end - whole > MAX_PENDING)
                throw new JobFailure("a record of the new format does not end within 1 MiB; check its delimiters");
        }
        return new Framed(new Chunk(start, (int) (at - start), false), endsIn);
    }

    private Block append(int stream, long piece) {
        int length = pendingBytes[stream] + Text.length(piece);
        Block old = pending[stream];
        Block bytes = old == null
                ? grant.allocate(length)
                : old.size() >= length ? old : old.atLeast(2L * length, pendingBytes[stream]);
        Mem.copy(Text.address(piece), bytes.address() + pendingBytes[stream], Text.length(piece));
        pending[stream] = bytes;
        setPending(stream, length);
        return bytes;
    }

    private void setPending(int stream, int bytes) {
        streamsPending += Integer.signum(bytes) - Integer.signum(pendingBytes[stream]);
        pendingBytes[stream] = bytes;
    }
}
