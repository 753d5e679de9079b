package dev.abovo.dml.value;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.charset.Charset;
import java.util.List;

/** A field or a vector's item as it lies among others: any NULL flag, its stored bytes, and any delimiter. */
final class Part {
    private static final int PRESENT = '1';
    private static final int MISSING = '0';

    final FieldCodec codec;
    final Extent extent;
    final int terminatorLength;

    /** The width, if it is all there is to know; otherwise {@link FieldType#VARIABLE}. */
    final int plainWidth;

    /** The one byte that ends the part, if it is all there is to know; otherwise -1. */
    private final int plainDelimiter;

    private final PinnedText terminator;
    private final boolean flagged;

    /** With {@code flagsNull}, a field that may be NULL but has no marker gets a byte before it that tells. */
    Part(FieldCodec codec, boolean flagsNull) {
        this.codec = codec;
        FieldType type = codec.field().type();
        extent = codec.codec().extent();
        byte[] bytes = type.terminator();
        terminator = new PinnedText(bytes);
        terminatorLength = bytes.length;
        flagged = flagsNull && !codec.field().isStorable();
        Charset charset = type.charset();
        boolean plain = !flagged && (charset == null || Recoding.of(charset).isSingleByte());
        plainWidth = plain && type.isFixed() ? type.width() : FieldType.VARIABLE;
        plainDelimiter = plain && bytes.length == 1 ? bytes[0] & 0xFF : -1;
    }

    static Part alone(Field field) {
        return new Part(new FieldCodec(new RecordType(List.of(field)).multiline(), 0), true);
    }

    /** Writes the stored bytes, or NULL, to {@code slot}; returns the address after the part, or {@link Extent#SHORT}. */
    long read(Scratch scratch, long at, long end, int count, long slot) {
        if (plainWidth != FieldType.VARIABLE) {
            Mem.putLong(slot, Text.of(scratch, at, plainWidth));
            return at + plainWidth <= end ? at + plainWidth : Extent.SHORT;
        }
        if (plainDelimiter < 0) return readAny(scratch, at, end, count, slot);
        long found = Text.find(at, end, plainDelimiter);
        Mem.putLong(slot, Text.of(scratch, at, found - at));
        return found < end ? found + 1 : Extent.SHORT;
    }

    /** Whether a width or a delimiter of one byte is all there is to know. */
    boolean isPlain() {
        return plainWidth != FieldType.VARIABLE || plainDelimiter >= 0;
    }

    /** The address after a plain part, which is beyond {@code end} if the bytes run out. */
    long afterPlain(long at, long end) {
        return plainDelimiter < 0 ? at + plainWidth : Text.find(at, end, plainDelimiter) + 1;
    }

    /** As {@link #read}, for an item whose bytes are not wanted. */
    long skip(Scratch scratch, long at, long end) {
        if (flagged) return readAny(scratch, at, end, 0, scratch.allocate(8));
        if (!isPlain()) return extent.skip(scratch, at, end, 0);
        long next = afterPlain(at, end);
        return next <= end ? next : Extent.SHORT;
    }

    private long readAny(Scratch scratch, long at, long end, int count, long slot) {
        long start = flagged ? at + 1 : at;
        if (start > end) return Extent.SHORT;
        if (flagged && Mem.getByte(at) != PRESENT) {
            if (Mem.getByte(at) != MISSING)
                throw new RecordError(Quoting.quote(Text.ofShort(at, 1)), "not a NULL flag, which is 0 or 1");
            Mem.putLong(slot, Word.NULL);
            return start;
        }
        long next = extent.skip(scratch, start, end, count);
        if (next != Extent.SHORT) Mem.putLong(slot, Text.of(scratch, start, next - start - terminatorLength));
        return next;
    }

    /** The bytes that {@link #write} takes. */
    long length(long stored) {
        return (flagged ? 1 : 0) + (stored == Word.NULL ? 0 : (long) Text.length(stored) + terminatorLength);
    }

    /** Returns the address after the part. May overwrite the slack beyond it. */
    long write(long stored, long to) {
        long at = to;
        if (flagged) Mem.putByte(at++, stored == Word.NULL ? MISSING : PRESENT);
        if (stored == Word.NULL) return at;
        int length = Text.length(stored);
        Mem.copyLoosely(Text.address(stored), at, length);
        Mem.copyLoosely(terminator.address(), at + length, terminatorLength);
        return at + length + terminatorLength;
    }

    /** Decodes a column for a nested value, in which an invalid number keeps its bytes for messages. */
    long decodeAll(Scratch scratch, long stored, int rows) {
        long values = codec.decodeAll(scratch, stored, rows);
        if (codec.field().type().kind().word() != Word.NUMBER) return values;
        for (int row = 0; row < rows; row++) {
            if (Mem.word(values, row) == Word.BAD)
                Mem.setWord(values, row, Nested.invalid(scratch, Mem.word(stored, row)));
        }
        return values;
    }
}
