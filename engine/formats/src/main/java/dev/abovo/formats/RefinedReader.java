package dev.abovo.formats;

import dev.abovo.memory.Scratch;
import java.io.IOException;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A reader, and a step that workers take after each of its pieces. */
record RefinedReader(BatchReader reader, BiFunction<RecordParser.Parsed, BatchReader.Piece, RecordParser.Parsed> step)
        implements BatchReader {
    @Override
    public long begin() throws IOException {
        return reader.begin();
    }

    @Override
    public @Nullable Piece next(Scratch scratch, int bytes) throws IOException {
        Piece piece = reader.next(scratch, bytes);
        if (piece == null) return null;
        return new Piece() {
            @Override
            public RecordParser.Parsed read(long firstOrigin) {
                return step.apply(piece.read(firstOrigin), piece);
            }

            @Override
            public long original(Scratch into, int index) {
                return piece.original(into, index);
            }

            @Override
            public void done() {
                piece.done();
            }
        };
    }

    @Override
    public boolean skipsLines() {
        return reader.skipsLines();
    }

    @Override
    public long position() {
        return reader.position();
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
