package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;

/** Takes apart and puts together the values of one vector or record type, for compiled code. Indexes are plain longs. */
public final class Items {
    private final FieldType type;
    private final boolean vector;
    private final Word[] words;

    /** The input field that a vector is, for messages; otherwise empty. */
    private final String name;

    public Items(FieldType type) {
        this(type, "");
    }

    public Items(FieldType type, String name) {
        this.type = type;
        this.name = name;
        vector = type.kind() == Kind.VECTOR;
        words = vector
                ? new Word[] {type.items().kind().word()}
                : type.members().words();
    }

    private Word word(int index) {
        return words[vector ? 0 : index];
    }

    private static int within(long value, long index) {
        if (index < 0 || index >= Nested.count(value))
            throw new RecordError(Long.toString(index), "no such index in a vector of " + Nested.count(value));
        return (int) index;
    }

    /** An item, which is an error if it is not valid. */
    public long get(Scratch scratch, long value, long index) {
        int at = within(value, index);
        long item = Nested.get(scratch, word(at), value, at);
        return item != Word.BAD ? item : refuse(scratch, value, at);
    }

    private long refuse(Scratch scratch, long value, int index) {
        try {
            return Nested.valid(scratch, Nested.itemType(type, index), value, index);
        } catch (RecordError error) {
            throw error.in(vector ? name : type.members().field(index).name());
        }
    }

    /** As {@link #get}, of a value whose memory may be reused. */
    public long copyOut(Scratch scratch, long value, long index) {
        long item = get(scratch, value, index);
        return word((int) index).copy(scratch, item);
    }

    /** The value with one item replaced. */
    public long with(Scratch scratch, long value, long index, long item) {
        if (value == Word.NULL) throw new RecordError("NULL", "a part of it cannot be assigned");
        int count = Nested.count(value);
        long column = scratch.column(count);
        for (int i = 0; i < count; i++) Mem.setWord(column, i, Nested.movable(scratch, word(i), value, i));
        Mem.setWord(column, within(value, index), item);
        return build(scratch, column, count);
    }

    public long build(Scratch scratch, long column, long count) {
        return vector ? Nested.vector(scratch, words[0], column, (int) count) : Nested.record(scratch, words, column);
    }

    /** The vector of the items that {@link #push} has collected. */
    public long collect(Scratch scratch, long list) {
        return collect(scratch, words[0], list);
    }

    static long collect(Scratch scratch, Word word, long list) {
        return Nested.vector(scratch, word, list + 8, list == 0 ? 0 : Mem.getInt(list));
    }

    public long isValid(Scratch scratch, long value) {
        return Operators.truth(Nested.isValid(scratch, type, value));
    }

    /** Adds to a list, which is zero at first, and returns where it now is. A list is a count, and then its items. */
    public static long push(Scratch scratch, long list, long item) {
        long count = list == 0 ? 0 : Mem.getLong(list);
        long grown = list;
        if (count == 0 || (count >= 8 && Long.bitCount(count) == 1)) {
            grown = scratch.column(Vectors.checkedCount(Math.max(8, 2 * count)) + 1);
            Mem.copy(list + 8, grown + 8, 8 * count);
        }
        Mem.putLong(grown, count + 1);
        Mem.setWord(grown, count + 1, item);
        return grown;
    }

    public static long column(Scratch scratch, long count) {
        return scratch.column((int) count);
    }

    public static long put(Scratch scratch, long column, long index, long item) {
        Mem.setWord(column, index, item);
        return column;
    }

    public static long count(Scratch scratch, long value) {
        return Numbers.whole(Nested.count(value));
    }

    /** A field's value as an item, which keeps its bytes if they are not valid. */
    public static long ofField(Scratch scratch, long value, long stored) {
        return value == Word.BAD ? Nested.invalid(scratch, stored) : value;
    }
}
