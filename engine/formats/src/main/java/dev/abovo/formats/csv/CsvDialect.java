package dev.abovo.formats.csv;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.nio.charset.Charset;

/**
 * How a CSV file is spelt.
 *
 * @param delimiter a byte, or {@link #UNSAID}
 * @param quote a byte, or {@link #NO_QUOTE}
 * @param decimalMark a byte, or {@link #UNSAID}
 */
public record CsvDialect(boolean header, int delimiter, int quote, int decimalMark, Charset charset) {
    public static final int UNSAID = -1;

    /** A byte that UTF-8 never has. */
    public static final int NO_QUOTE = 0xFF;

    CsvDialect withDelimiter(int found) {
        return new CsvDialect(header, found, quote, decimalMark, charset);
    }

    /** A quote opens a quoted cell only at the cell's start, so the end of a row can be found without splitting it. */
    long afterRow(long start, long wanted, long end) {
        for (long at = start; ; ) {
            long lineEnd = Text.find(Math.max(at, Math.min(wanted - 1, end - 1)), end, '\n');
            while (at <= lineEnd) {
                long open = Text.find(at, lineEnd, quote);
                if (open == lineEnd) return lineEnd < end ? lineEnd + 1 : afterLastRow(start, end);
                boolean opens =
                        open == start || Mem.getUnsignedByte(open - 1) == delimiter || Mem.getByte(open - 1) == '\n';
                at = opens ? afterQuoted(open, end) : open + 1;
            }
            if (at >= end) return afterLastRow(start, end);
        }
    }

    /** The same, a byte at a time, for bytes that run out within a row. */
    private long afterLastRow(long start, long end) {
        long whole = start;
        for (long at = start; at < end; ) {
            if (Mem.getUnsignedByte(at) == quote) at = afterQuoted(at, end);
            while (at < end && Mem.getByte(at) != '\n' && Mem.getUnsignedByte(at) != delimiter) at++;
            if (at < end && Mem.getByte(at++) == '\n') whole = at;
        }
        return whole;
    }

    /** The address after the quote that closes the one at {@code open}, or {@code end}. */
    long afterQuoted(long open, long end) {
        for (long at = open + 1; ; at += 2) {
            at = Text.find(at, end, quote);
            if (at + 1 >= end) return end;
            if (Mem.getUnsignedByte(at + 1) != quote) return at + 1;
        }
    }

    /** What stands between two quotes, with each doubled quote made one. */
    long unescaped(Scratch scratch, long from, long to) {
        long copy = scratch.allocate(to - from);
        long out = copy;
        for (long at = from; at < to; at++) {
            Mem.putByte(out++, Mem.getByte(at));
            if (Mem.getUnsignedByte(at) == quote) at++;
        }
        return Text.of(scratch, copy, out - copy);
    }
}
