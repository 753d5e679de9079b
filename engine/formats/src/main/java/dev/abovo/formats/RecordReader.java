package dev.abovo.formats;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts one input into chunks of whole records. Callers take turns. */
public final class RecordReader implements AutoCloseable {
    /** How far past the wanted size to look for the end of a record, at first. */
    private static final int LOOK_AHEAD = 1024;

    private static final int UTF8_MARK = 0xBFBBEF;

    private final String name;
    private final Window window;
    private final RecordParser parser;
    private final boolean endsInNewline;
    private final boolean lines;
    private boolean begun;
    private boolean ended;
    private long position;

    private RecordReader(String name, Window window, RecordCodec codec) {
        this.name = name;
        this.window = window;
        parser = codec.parser();
        lines = codec.type().isLines();
        Field last = codec.type().fields().getLast();
        endsInNewline =
                lines || (last.condition() == null && Arrays.equals(last.type().terminator(), new byte[] {'\n'}));
    }

    public static RecordReader of(String name, MappedFile file, RecordCodec codec, Grant grant) {
        return new RecordReader(name, new Window.Mapped(file, grant), codec);
    }

    public static RecordReader of(String name, ReadableByteChannel channel, RecordCodec codec, Grant grant) {
        return new RecordReader(name, new Window.Streamed(channel, grant), codec);
    }

    /** Skips a byte-order mark and then some lines, and returns how many there were. Call it first. */
    public long begin(long skippedLines) throws IOException {
        fill(LOOK_AHEAD);
        int head = (int) Text.head(window.start, (int) Math.min(3, window.end - window.start));
        if (lines && ((head & 0xFFFF) == 0xFEFF || (head & 0xFFFF) == 0xFFFE))
            throw new JobFailure(name + " is UTF-16 text; save it as UTF-8");
        if (lines && head == UTF8_MARK) advance(3);
        long skipped = 0;
        while (skipped < skippedLines && (fill(LOOK_AHEAD) || window.start < window.end)) {
            long at = Text.find(window.start, window.end, '\n');
            if (at < window.end) skipped++;
            advance(Math.min(at + 1, window.end) - window.start);
        }
        return skipped;
    }

    /** At the end of the input, supplies a last line end that is missing. */
    private boolean fill(int bytes) throws IOException {
        if (ended) return false;
        ended = !window.fill(bytes);
        if (ended && endsInNewline && window.end > window.start && Mem.getByte(window.end - 1) != '\n') {
            if (!begun) refuseCarriageReturns();
            Mem.putByte(window.end++, '\n');
        }
        return !ended;
    }

    private void refuseCarriageReturns() {
        long end = window.end - 1;
        if (Text.find(window.start, end, '\n') == end && Text.find(window.start, end, '\r') < end) {
            throw new JobFailure(
                    name
                            + " ends its lines with CR alone; save it with LF or CRLF, or end the format's last field with \"\\r\"");
        }
    }

    private void advance(long bytes) {
        window.start += bytes;
        position += bytes;
    }

    /** About {@code bytes} of records, mapped or copied to the scratch; null at the end. */
    public @Nullable Chunk next(Scratch scratch, int bytes) throws IOException {
        for (int sought = bytes + LOOK_AHEAD; ; sought = Math.min(2 * sought, Text.MAX_LENGTH)) {
            boolean more = fill(sought);
            if (window.start == window.end) return null;
            long end = more && !lines ? window.end - 3 : window.end;
            int length = (int) (boundary(scratch, bytes, end) - window.start);
            if (length > 0) return take(scratch, length);
            if (!more) {
                throw new JobFailure(
                        name + " ends with " + (window.end - window.start) + " bytes, at offset " + position
                                + ", that are not a whole record; check that the file is complete, and that the format fits it");
            }
            if (sought == Text.MAX_LENGTH)
                throw new JobFailure("the record at offset " + position + " of " + name
                        + " does not end within 256 MiB; check the format's delimiters");
        }
    }

    private long boundary(Scratch scratch, int bytes, long end) {
        try {
            return parser.boundary(scratch, window.start, window.start + bytes, end);
        } catch (RecordError error) {
            throw new JobFailure("cannot tell where the record at offset " + position + " of " + name + " ends: "
                    + error.describe() + "; check that the format fits the file");
        }
    }

    private Chunk take(Scratch scratch, int length) {
        long address = window.start;
        if (!window.isMapped()) {
            address = scratch.allocate(length);
            Mem.copy(window.start, address, length);
        }
        advance(length);
        begun = true;
        return new Chunk(address, length, window.isMapped());
    }

    @Override
    public void close() {
        window.close();
    }
}
