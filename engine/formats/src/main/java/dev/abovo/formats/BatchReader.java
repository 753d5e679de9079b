package dev.abovo.formats;

import dev.abovo.memory.Scratch;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Cuts one open file into pieces, which workers then decode side by side. Callers take turns. */
public interface BatchReader extends AutoCloseable {
    /** Some records that are found, but not yet decoded. There may be up to half a million. */
    interface Piece {
        /** Decodes them, into the scratch that found them. A record's origin is {@code firstOrigin} plus its index. */
        RecordParser.Parsed read(long firstOrigin);
    }

    /** Passes over what stands before the first record, and returns how many lines that was. Called first. */
    default long begin() throws IOException {
        return 0;
    }

    /** The next piece, of about so many bytes; null at the end. It should leave all the work it can to the piece. */
    @Nullable
    Piece next(Scratch scratch, int bytes) throws IOException;

    /** How many bytes the pieces so far have covered. */
    long position();

    /** Pieces may still be at work, so this must leave alone the memory that they point at. */
    @Override
    default void close() throws IOException {}
}
