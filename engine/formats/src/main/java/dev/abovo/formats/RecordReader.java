package dev.abovo.formats;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.nio.channels.ReadableByteChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Cuts one input into chunks of whole DML records. Callers take turns. */
public final class RecordReader implements AutoCloseable {
    private final String name;
    private final Chunker chunker;
    private final RecordParser parser;
    private final boolean lines;
    private boolean begun;

    private RecordReader(String name, Window window, RecordCodec codec) {
        this.name = name;
        chunker = new Chunker(name, window);
        parser = codec.parser();
        lines = codec.type().isLines();
        Field last = codec.type().fields().getLast();
        if (lines || (last.condition() == null && Arrays.equals(last.type().terminator(), new byte[] {'\n'})))
            chunker.endingIn('\n').ifUnended(this::refuseCarriageReturns);
    }

    public static RecordReader of(String name, MappedFile file, RecordCodec codec, Grant grant) {
        return new RecordReader(name, new Window.Mapped(file, grant), codec);
    }

    public static RecordReader of(String name, ReadableByteChannel channel, RecordCodec codec, Grant grant) {
        return new RecordReader(name, new Window.Streamed(channel, grant), codec);
    }

    /** Skips a byte-order mark and then some lines, and returns how many there were. Call it first. */
    public long begin(long skippedLines) throws IOException {
        if (lines) chunker.skipByteOrderMark("save it as UTF-8");
        return chunker.skipLines(skippedLines);
    }

    private void refuseCarriageReturns(Chunk rest) {
        if (!begun
                && Text.find(rest.address(), rest.end(), '\n') == rest.end()
                && Text.find(rest.address(), rest.end(), '\r') < rest.end())
            throw new JobFailure(
                    name
                            + " ends its lines with CR alone; save it with LF or CRLF, or end the format's last field with \"\\r\"");
    }

    /** About {@code bytes} of records, mapped or copied to the scratch; null at the end. */
    public @Nullable Chunk next(Scratch scratch, int bytes) throws IOException {
        Chunk chunk = chunker.next(
                scratch,
                bytes,
                (start, wanted, end) -> boundary(scratch, start, wanted, end),
                "check that the file is complete, and that the format and its delimiters fit it");
        begun = true;
        return chunk;
    }

    private long boundary(Scratch scratch, long start, long wanted, long end) {
        try {
            // The last bytes at hand may be part of a character.
            return parser.boundary(scratch, start, wanted, lines || chunker.isEnded() ? end : end - 3);
        } catch (RecordError error) {
            throw new JobFailure("cannot tell where the record at offset " + chunker.position() + " of " + name
                    + " ends: " + error.describe() + "; check that the format fits the file");
        }
    }

    @Override
    public void close() {
        chunker.close();
    }
}
