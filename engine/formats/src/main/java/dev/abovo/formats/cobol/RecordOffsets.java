package dev.abovo.formats.cobol;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where the records of one file start: exactly for the latest pieces, and by their piece for the rest. */
final class RecordOffsets {
    private static final int EXACT_PIECES = 256;

    private static final class Piece {
        final long offset;
        long first;
        int count = -1;
        int @Nullable [] starts;

        Piece(long offset) {
            this.offset = offset;
        }
    }

    private final List<Piece> pieces = new ArrayList<>();
    private int numbered;

    /** Adds the next piece, and returns what takes the starts of its records once they are known. */
    synchronized Consumer<int[]> add(long offset) {
        Piece piece = new Piece(offset);
        pieces.add(piece);
        if (pieces.size() > EXACT_PIECES) pieces.get(pieces.size() - EXACT_PIECES - 1).starts = null;
        return starts -> {
            synchronized (this) {
                piece.starts = starts;
                piece.count = starts.length;
            }
        };
    }

    synchronized String describe(long record) {
        for (; numbered < pieces.size() && pieces.get(numbered).count >= 0; numbered++)
            pieces.get(numbered).first =
                    numbered == 0 ? 1 : pieces.get(numbered - 1).first + pieces.get(numbered - 1).count;
        int index = numbered - 1;
        while (index > 0 && pieces.get(index).first > record) index--;
        Piece piece = pieces.get(index);
        return piece.starts == null
                ? " (after offset " + piece.offset + ")"
                : " (offset " + (piece.offset + piece.starts[(int) (record - piece.first)]) + ")";
    }
}
