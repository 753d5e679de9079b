package dev.abovo.formats;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Utf8;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import org.jspecify.annotations.Nullable;

/** Finds the fields of one record after another, for any format. */
final class FieldFinder {
    private final RecordType type;
    private final int[] widths;
    private final boolean[] countsCharacters;
    private final PinnedText[] delimiters;

    /** Where each field starts, if all have a fixed width; the last entry is the record's width. */
    private final int @Nullable [] offsets;

    FieldFinder(RecordType type) {
        this.type = type;
        widths = new int[type.size()];
        countsCharacters = new boolean[type.size()];
        delimiters = new PinnedText[type.size()];
        int[] starts = new int[type.size() + 1];
        boolean fixed = true;
        for (int i = 0; i < widths.length; i++) {
            FieldType field = type.field(i).type();
            widths[i] = type.isLineEnd(i) ? 0 : field.width();
            countsCharacters[i] = field.has(Trait.CHARACTERS) && !type.isLineEnd(i);
            delimiters[i] = new PinnedText(field.terminator());
            starts[i + 1] = (int) Math.min(Integer.MAX_VALUE, (long) starts[i] + widths[i]);
            fixed &= !field.isDelimited() && !countsCharacters[i];
        }
        offsets = fixed ? starts : null;
    }

    int @Nullable [] fixedOffsets() {
        return offsets;
    }

    /**
     * Walks the record at {@code start}, which for a line must be followed by nothing up to {@code end}. Returns the
     * address after it or, if the bytes run out, minus one minus the number of the field in which they do. Each field
     * goes into the given row of its column, unless there are no columns.
     */
    long walk(Scratch scratch, long start, long end, long[] columns, int row) {
        long at = start;
        int last = widths.length - 1;
        for (int i = 0; i <= last; i++) {
            long fieldEnd;
            int skipped = 0;
            if (widths[i] != FieldType.VARIABLE) {
                fieldEnd = countsCharacters[i] ? afterCharacters(at, end, widths[i]) : at + widths[i];
            } else if (i == last && type.isLines()) {
                fieldEnd = end;
            } else {
                fieldEnd = Text.search(at, end, delimiters[i].text());
                skipped = Text.length(delimiters[i].text());
            }
            if (fieldEnd < 0 || fieldEnd > end) return -1L - i;
            if (columns.length > 0) Mem.setWord(columns[i], row, Text.of(scratch, at, fieldEnd - at));
            at = fieldEnd + skipped;
        }
        return at;
    }

    private static long afterCharacters(long start, long end, int characters) {
        int available = (int) Math.min(end - start, 4L * characters);
        int bytes = Utf8.offset(start, available, characters);
        return Utf8.length(start, bytes) < characters ? -1 : start + bytes;
    }
}
