package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/** The built-in functions on the vectors of one type. Indexes and counts come and go as plain longs. */
public final class Vectors {
    private static final int MAX_ITEMS = Text.MAX_LENGTH / 8;

    private final Word word;
    private final Ordering ordering;

    public Vectors(FieldType item, Ordering ordering) {
        word = item.kind().word();
        this.ordering = ordering;
    }

    static int checkedCount(long count) {
        if (count < 0 || count > MAX_ITEMS)
            throw new RecordError(Long.toString(count), "a vector has 0 to " + MAX_ITEMS + " items");
        return (int) count;
    }

    public static long requireCount(Scratch scratch, long vector, long count) {
        if (Nested.count(vector) != count)
            throw new RecordError("the vector has " + Nested.count(vector) + " items, but its type has " + count);
        return vector;
    }

    /** The items as a plain column, viewed as a text. */
    public long words(Scratch scratch, long vector) {
        return Text.of(scratch, column(scratch, vector, 0), 8L * Nested.count(vector));
    }

    private long column(Scratch scratch, long vector, int spare) {
        return spread(scratch, vector, scratch.column(Nested.count(vector) + spare));
    }

    private long spread(Scratch scratch, long vector, long column) {
        for (int i = 0; i < Nested.count(vector); i++) Mem.setWord(column, i, Nested.movable(scratch, word, vector, i));
        return column;
    }

    public long makeConstantVector(Scratch scratch, long count, long item) {
        return Nested.vector(scratch, word, Columns.filled(scratch, item, checkedCount(count)), (int) count);
    }

    public long append(Scratch scratch, long vector, long item) {
        long column = column(scratch, vector, 1);
        Mem.setWord(column, Nested.count(vector), item);
        return Nested.vector(scratch, word, column, Nested.count(vector) + 1);
    }

    public long concat(Scratch scratch, long first, long second) {
        long column = column(scratch, first, Nested.count(second));
        spread(scratch, second, column + 8L * Nested.count(first));
        return Nested.vector(scratch, word, column, Nested.count(first) + Nested.count(second));
    }

    /** Both ends are included, and are clipped to the vector. */
    public long slice(Scratch scratch, long vector, long from, long to) {
        int first = Math.clamp(from, 0, Nested.count(vector));
        int count = Math.clamp(to, first - 1, Nested.count(vector) - 1) + 1 - first;
        long column = scratch.column(count);
        for (int i = 0; i < count; i++) Mem.setWord(column, i, Nested.movable(scratch, word, vector, first + i));
        return Nested.vector(scratch, word, column, count);
    }

    public long search(Scratch scratch, long vector, long item) {
        for (int i = 0; i < Nested.count(vector); i++) {
            if (ordering.compare(scratch, Nested.movable(scratch, word, vector, i), item) == 0) return i;
        }
        return -1;
    }

    public long member(Scratch scratch, long vector, long item) {
        return Operators.truth(search(scratch, vector, item) >= 0);
    }

    public long select(Scratch scratch, long vector, long item) {
        long column = column(scratch, vector, 0);
        int kept = 0;
        for (int i = 0; i < Nested.count(vector); i++) {
            if (ordering.compare(scratch, Mem.word(column, i), item) == 0)
                Mem.setWord(column, kept++, Mem.word(column, i));
        }
        return Nested.vector(scratch, word, column, kept);
    }

    public long sort(Scratch scratch, long vector) {
        return Nested.vector(scratch, word, sorted(scratch, vector), Nested.count(vector));
    }

    /** A stable merge sort, which needs no object for each item. */
    private long sorted(Scratch scratch, long vector) {
        int count = Nested.count(vector);
        long from = column(scratch, vector, 0);
        long to = scratch.column(count);
        for (int run = 1; run < count; run *= 2) {
            for (int start = 0; start < count; start += 2 * run)
                merge(scratch, from, to, start, Math.min(count, start + run), Math.min(count, start + 2 * run));
            long merged = to;
            to = from;
            from = merged;
        }
        return from;
    }

    private void merge(Scratch scratch, long from, long to, int start, int middle, int end) {
        for (int at = start, left = start, right = middle; at < end; at++) {
            boolean takesLeft = right == end
                    || (left < middle && ordering.compare(scratch, Mem.word(from, left), Mem.word(from, right)) <= 0);
            Mem.setWord(to, at, Mem.word(from, takesLeft ? left++ : right++));
        }
    }

    public long sortDedupFirst(Scratch scratch, long vector) {
        return distinct(scratch, vector, false);
    }

    public long sortDedupLast(Scratch scratch, long vector) {
        return distinct(scratch, vector, true);
    }

    private long distinct(Scratch scratch, long vector, boolean keepsLast) {
        long column = sorted(scratch, vector);
        int kept = 0;
        for (int i = 0; i < Nested.count(vector); i++) {
            long item = Mem.word(column, i);
            boolean repeats = kept > 0 && ordering.compare(scratch, Mem.word(column, kept - 1L), item) == 0;
            if (!repeats) kept++;
            if (!repeats || keepsLast) Mem.setWord(column, kept - 1L, item);
        }
        return Nested.vector(scratch, word, column, kept);
    }

    public long union(Scratch scratch, long first, long second) {
        return distinct(scratch, concat(scratch, first, second), false);
    }

    public long intersection(Scratch scratch, long first, long second) {
        return filter(scratch, first, second, true);
    }

    public long difference(Scratch scratch, long first, long second) {
        return filter(scratch, first, second, false);
    }

    private long filter(Scratch scratch, long first, long second, boolean keepsShared) {
        long own = distinct(scratch, first, false);
        long column = column(scratch, own, 0);
        long others = sorted(scratch, second);
        int kept = 0;
        for (int i = 0, other = 0; i < Nested.count(own); i++) {
            long item = Mem.word(column, i);
            while (other < Nested.count(second) && ordering.compare(scratch, Mem.word(others, other), item) < 0)
                other++;
            boolean shared =
                    other < Nested.count(second) && ordering.compare(scratch, Mem.word(others, other), item) == 0;
            if (shared == keepsShared) Mem.setWord(column, kept++, item);
        }
        return Nested.vector(scratch, word, column, kept);
    }

    /** An item as the aggregate {@code accumulation} joins it to others: a length, and a vector of just that item. */
    public long piece(Scratch scratch, long item) {
        long vector = makeConstantVector(scratch, 1, item);
        long length = Columns.filled(scratch, Text.length(vector), 1);
        return StringFunctions.concat(scratch, Text.ofShort(length, 4), vector);
    }

    /** The vector of the pieces that are joined in a text, which is NULL if there are none. */
    public long ofPieces(Scratch scratch, long pieces) {
        long list = 0;
        long start = pieces == Word.NULL ? 0 : Text.address(pieces);
        long end = pieces == Word.NULL ? 0 : start + Text.length(pieces);
        for (long at = start; at < end; at += 4L + Mem.getInt(at))
            list = Items.push(scratch, list, Nested.movable(scratch, word, Text.ofShort(at + 4, 8), 0));
        return Items.collect(scratch, word, list);
    }
}
