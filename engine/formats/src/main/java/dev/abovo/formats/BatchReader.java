package dev.abovo.formats;

import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.util.function.BiFunction;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Cuts one open file into pieces, which workers then decode side by side. Callers take turns. */
public interface BatchReader extends AutoCloseable {
    /** Some records that are found, but not yet decoded. There may be up to half a million. */
    interface Piece {
        /** Decodes them, into the scratch that found them. A record's origin is {@code firstOrigin} plus its index. */
        RecordParser.Parsed read(long firstOrigin);

        /** A record that has been read, as text for the reject port. */
        default long original(Scratch scratch, int index) {
            return Text.of(scratch, "");
        }

        /** Called once its records have gone all the way downstream. */
        default void done() {}
    }

    /** Passes over what stands before the first record, and returns how many lines that was. Called first. */
    default long begin() throws IOException {
        return 0;
    }

    /** The next piece, of about so many bytes; null at the end. It should leave all the work it can to the piece. */
    @Nullable
    Piece next(Scratch scratch, int bytes) throws IOException;

    /** Whether what its pieces leave out are empty lines, rather than records that were not selected. */
    default boolean skipsLines() {
        return true;
    }

    /** How many bytes the pieces so far have covered. */
    long position();

    /** Says where a record, counted from 1, starts: such as {@code " (offset 80)"}, or nothing. It outlives the reader. */
    default LongFunction<String> places() {
        return _ -> "";
    }

    /** This reader, with a further step for what each of its pieces has read. */
    default BatchReader refined(BiFunction<RecordParser.Parsed, Piece, RecordParser.Parsed> step) {
        return new RefinedReader(this, step);
    }

    /** Pieces may still be at work, so this must leave alone the memory that they point at. */
    @Override
    default void close() throws IOException {}
}
