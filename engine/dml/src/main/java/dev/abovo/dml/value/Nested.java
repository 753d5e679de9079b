package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/**
 * The value of a vector or a record: one {@link Text} that points at nothing outside itself, and so is copied, held and
 * spilled as any text is. It holds a count, a word for each item, and then the bytes of the texts and wide numbers
 * among the items, which their words give by offset.
 */
public final class Nested {
    /** In place of a wide number's scale, marks a cell that holds the bytes of a number that is not valid. */
    private static final byte INVALID = -1;

    private static final Word[][] ALIKE = {{Word.TEXT}, {Word.NUMBER}, {Word.PLAIN}};

    private Nested() {}

    public static int count(long value) {
        return Mem.getInt(Text.address(value));
    }

    /** An item's value, which may be NULL or BAD. */
    public static long get(Scratch scratch, Word kind, long value, int index) {
        long item = movable(scratch, kind, value, index);
        return isInvalid(kind, item) ? Word.BAD : item;
    }

    /** As {@link #get}, but an item that is not valid is an error. */
    static long valid(Scratch scratch, FieldType type, long value, int index) {
        return requireValid(type, movable(scratch, type.kind().word(), value, index));
    }

    /** Refuses a {@link #movable} item that is not valid. */
    static long requireValid(FieldType type, long item) {
        if (!isInvalid(type.kind().word(), item)) return item;
        if (item == Word.BAD) throw new RecordError("not a valid " + type);
        long cell = Word.wideAddress(item);
        throw RecordError.invalid(type, Text.ofShort(cell + 2, Mem.getByte(cell + 1)));
    }

    private static boolean isInvalid(Word kind, long item) {
        return item == Word.BAD
                || (kind == Word.NUMBER && Word.isWide(item) && Mem.getByte(Word.wideAddress(item)) == INVALID);
    }

    /** An item that is fit only to go into another nested value, since it may be an {@link #invalid} number. */
    static long movable(Scratch scratch, Word kind, long value, int index) {
        long base = Text.address(value);
        long item = Mem.word(base, index + 1L);
        if (kind == Word.TEXT) return item < 0 ? item : Text.of(scratch, base + (int) item, item >>> 32);
        return kind == Word.NUMBER && Word.isWide(item) ? Word.wide(base + Word.wideAddress(item)) : item;
    }

    /** An item that reads as BAD, and keeps the start of its bytes for a message. */
    public static long invalid(Scratch scratch, long stored) {
        long cell = scratch.zeroed(Word.WIDE_BYTES);
        int length = Math.min(Text.length(stored), Word.WIDE_BYTES - 2);
        Mem.putShort(cell, length << 8 | (INVALID & 0xFF));
        Mem.copy(Text.address(stored), cell + 2, length);
        return Word.wide(cell);
    }

    /** Whether a value and all within it are valid or NULL. Of a union's members, one is enough. */
    public static boolean isValid(Scratch scratch, FieldType type, long value) {
        if (value <= Word.BAD || !type.kind().isNested()) return value != Word.BAD;
        boolean union = type.kind() == Kind.RECORD && type.members().isUnion();
        for (int i = 0; i < count(value); i++) {
            FieldType item = itemType(type, i);
            if (isValid(scratch, item, get(scratch, item.kind().word(), value, i)) == union) return union;
        }
        return !union;
    }

    static FieldType itemType(FieldType type, int index) {
        return type.kind() == Kind.VECTOR
                ? type.items()
                : type.members().field(index).type();
    }

    /** A vector of the first {@code count} words of a column. */
    public static long vector(Scratch scratch, Word kind, long column, int count) {
        return build(scratch, ALIKE[kind == Word.TEXT ? 0 : kind == Word.NUMBER ? 1 : 2], 0, column, count);
    }

    /** The vector of the parts of a text between its separators, which copies the text once and not part by part. */
    static long split(Scratch scratch, long text, long separator, boolean keepsEmpty) {
        long start = Text.address(text);
        int length = Text.length(text);
        int step = Text.length(separator);
        long parts = scratch.column(length / step + 1);
        int count = 0;
        for (long at = start, end = start + length; at <= end && length > 0; ) {
            long found = step == 1
                    ? Text.find(at, end, Mem.getByte(Text.address(separator)))
                    : Text.search(at, end, separator);
            long stop = found < 0 ? end : found;
            if (keepsEmpty || stop > at) Mem.setWord(parts, count++, (stop - at) << 32 | (at - start));
            at = stop + step;
        }
        scratch.giveBack(parts + 8L * (length / step + 1), parts + 8L * count);
        long offset = 8L * (count + 1L);
        long base = StringFunctions.allocate(scratch, offset + length);
        Mem.putLong(base, count);
        for (int i = 0; i < count; i++) Mem.setWord(base, i + 1L, Mem.word(parts, i) + offset);
        Mem.copyLoosely(start, base + offset, length);
        return Text.of(scratch, base, offset + length);
    }

    /** A record of the words in a column, one for each kind. */
    public static long record(Scratch scratch, Word[] kinds, long column) {
        return build(scratch, kinds, 1, column, kinds.length);
    }

    private static long build(Scratch scratch, Word[] kinds, int kindStep, long column, int count) {
        long length = 8L * (count + 1L);
        for (int i = 0; i < count; i++) length += bytes(kinds[i * kindStep], Mem.word(column, i));
        if (length > Text.MAX_LENGTH)
            throw new RecordError("a vector or record of " + length + " bytes passes the limit of 256 MiB");
        long base = scratch.allocate(length);
        Mem.putLong(base, count);
        long offset = 8L * (count + 1L);
        for (int i = 0; i < count; i++) {
            long item = Mem.word(column, i);
            Word kind = kinds[i * kindStep];
            int bytes = bytes(kind, item);
            if (kind == Word.TEXT && item > Word.BAD) {
                if (bytes > 0) Mem.copyLoosely(Text.address(item), base + offset, bytes);
                item = (long) bytes << 32 | offset;
            } else if (bytes > 0) {
                Mem.copy(Word.wideAddress(item), base + offset, bytes);
                item = Word.wide(offset);
            }
            Mem.setWord(base, i + 1L, item);
            offset += bytes;
        }
        return Text.of(scratch, base, length);
    }

    private static int bytes(Word kind, long item) {
        if (kind == Word.TEXT) return item <= Word.BAD ? 0 : Text.length(item);
        return kind == Word.NUMBER && Word.isWide(item) ? Word.WIDE_BYTES : 0;
    }
}
