package dev.abovo.formats.arrow;

import dev.abovo.dml.value.Nested;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.columnar.ColumnRows;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.formats.columnar.Decoding;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.List;

/** Turns Arrow arrays into columns of words. Text is not copied: the words point into the arrays' own buffers. */
public final class ArrowImport {
    private static final long ABSENT = -1;

    private final Scratch scratch;

    public ArrowImport(Scratch scratch) {
        this.scratch = scratch;
    }

    /** A batch of some rows of the arrays, in the format that {@link ArrowField#format} gives. */
    public Batch batch(RecordCodec codec, List<ArrowField> fields, List<ArrowArray> arrays, long from, int count) {
        long[] columns = new long[fields.size()];
        for (int i = 0; i < columns.length; i++) columns[i] = column(fields.get(i), arrays.get(i), from, count);
        return ColumnRows.batch(codec, scratch, columns, count);
    }

    /** Throws {@link IllegalArgumentException} if the buffers contradict each other. */
    long column(ArrowField field, ArrowArray array, long from, int count) {
        long words = values(field, array, Columns.sequence(scratch, from, count), count);
        Damage.unless(
                field.nullable() || !Columns.contains(words, count, Word.NULL),
                "a field that is not nullable has a null");
        return words;
    }

    /** The values at some indexes, of which {@link #ABSENT} gives NULL. Only those that are not null are looked at. */
    private long values(ArrowField field, ArrowArray array, long indexes, int count) {
        if (field.layout() == ArrowField.Layout.NULL) return Columns.filled(scratch, Word.NULL, count);
        boolean masked = array.nulls() != 0
                && field.layout().buffers > 0
                && field.typeIds().isEmpty();
        long present = scratch.column(count);
        long places = scratch.column(count);
        int found = 0;
        for (int i = 0; i < count; i++) {
            long index = Mem.word(indexes, i);
            Damage.unless(index >= ABSENT && index < array.length(), "an offset lies outside its array");
            boolean there = index != ABSENT && (!masked || bit(array.buffers().getFirst(), index) != 0);
            Mem.setWord(present, found, index);
            Mem.setWord(places, i, there ? found++ : ABSENT);
        }
        long dense = dense(field, array, present, found);
        return found == count ? dense : Columns.gather(scratch, dense, places, count);
    }

    private static long bit(ArrowArray.Buffer bitmap, long index) {
        return Mem.getByte(bitmap.entry(index >>> 3, 1)) >> (index & 7) & 1;
    }

    private static long number(ArrowArray.Buffer buffer, long index, int width) {
        return Mem.getLong(buffer.entry(index, width)) << (64 - 8 * width) >> (64 - 8 * width);
    }

    private long dense(ArrowField field, ArrowArray array, long indexes, int count) {
        return switch (field.layout()) {
            case LIST, LIST_VIEW, FIXED_LIST -> lists(field, array, indexes, count);
            case STRUCT, SPARSE_UNION, DENSE_UNION -> records(field, array, indexes, count);
            case RUNS -> runs(field, array, indexes, count);
            case INDEXES, UNSIGNED_INDEXES -> lookUp(field, array, indexes, count);
            default -> {
                raw(field, array, indexes, count);
                field.decoding().kernel().apply(scratch, indexes, count);
                yield indexes;
            }
        };
    }

    /** Replaces each index with its raw value. */
    private void raw(ArrowField field, ArrowArray array, long words, int count) {
        ArrowArray.Buffer first = array.buffers().get(1);
        ArrowArray.Buffer last = array.buffers().getLast();
        int width = field.width();
        for (int i = 0; i < count; i++) {
            long index = Mem.word(words, i);
            Mem.setWord(
                    words,
                    i,
                    switch (field.layout()) {
                        case NUMBERS -> number(first, index, width);
                        case BYTES ->
                            text(
                                    last,
                                    number(first, index, width),
                                    number(first, index + 1, width) - number(first, index, width));
                        case FIXED_BYTES -> text(first, index * width, width);
                        case VIEWS -> view(array, first.entry(index, 16));
                        default -> bit(first, index);
                    });
        }
    }

    private long text(ArrowArray.Buffer data, long offset, long length) {
        Damage.unless(
                offset >= 0 && length >= 0 && length <= Text.MAX_LENGTH && offset <= data.length() - length,
                "a string lies outside its buffer");
        return Text.of(scratch, data.address() + offset, length);
    }

    private long view(ArrowArray array, long view) {
        int length = Mem.getInt(view);
        return length >= 0 && length <= 12
                ? Text.ofShort(view + 4, length)
                : text(array.buffers().get(2 + Mem.getInt(view + 8)), Mem.getInt(view + 12), length);
    }

    private long inner(ArrowField parent, ArrowArray array, int child, long indexes, int count) {
        long words = values(parent.children().get(child), array.children().get(child), indexes, count);
        Decoding.settle(parent.children().get(child).type(), words, count);
        return words;
    }

    private long lists(ArrowField field, ArrowArray array, long indexes, int count) {
        int width = field.width();
        long lengths = scratch.column(count);
        int total = 0;
        for (int i = 0; i < count; i++) {
            long index = Mem.word(indexes, i);
            long start = field.layout() == ArrowField.Layout.FIXED_LIST
                    ? index * width
                    : number(array.buffers().get(1), index, width);
            long length = field.layout() == ArrowField.Layout.FIXED_LIST
                    ? width
                    : field.layout() == ArrowField.Layout.LIST
                            ? number(array.buffers().get(1), index + 1, width) - start
                            : number(array.buffers().get(2), index, width);
            Damage.unless(
                    start >= 0
                            && length >= 0
                            && length <= array.children().getFirst().length() - start,
                    "a list lies outside its items");
            Mem.setWord(indexes, i, start);
            Mem.setWord(lengths, i, length);
            total = Math.toIntExact(total + length);
        }
        long items = scratch.column(total);
        for (int i = 0, at = 0; i < count; i++) {
            for (long item = 0; item < Mem.word(lengths, i); item++)
                Mem.setWord(items, at++, Mem.word(indexes, i) + item);
        }
        long words = inner(field, array, 0, items, total);
        for (int i = 0; i < count; words += 8 * Mem.word(lengths, i++))
            Mem.setWord(
                    indexes,
                    i,
                    Nested.vector(scratch, field.type().items().kind().word(), words, (int) Mem.word(lengths, i)));
        return indexes;
    }

    /** A union becomes a record in which all members but one are NULL. */
    private long records(ArrowField field, ArrowArray array, long indexes, int count) {
        if (field.children().isEmpty()) return Columns.filled(scratch, Word.NULL, count);
        long[] members = new long[field.children().size()];
        for (int member = 0; member < members.length; member++) {
            long own = field.layout() == ArrowField.Layout.STRUCT ? indexes : scratch.column(count);
            for (int i = 0; own != indexes && i < count; i++) {
                long index = Mem.word(indexes, i);
                boolean chosen = number(array.buffers().getFirst(), index, 1)
                        == field.typeIds().get(member);
                Mem.setWord(
                        own,
                        i,
                        !chosen
                                ? ABSENT
                                : field.layout() == ArrowField.Layout.DENSE_UNION
                                        ? number(array.buffers().get(1), index, 4)
                                        : index);
            }
            members[member] = inner(field, array, member, own, count);
        }
        Word[] kinds = field.type().members().words();
        long row = scratch.column(members.length);
        for (int i = 0; i < count; i++) {
            for (int member = 0; member < members.length; member++)
                Mem.setWord(row, member, Mem.word(members[member], i));
            Mem.setWord(indexes, i, Nested.record(scratch, kinds, row));
        }
        return indexes;
    }

    private long runs(ArrowField field, ArrowArray array, long indexes, int count) {
        ArrowArray ends = array.children().getFirst();
        for (int i = 0; i < count; i++) {
            long low = 0;
            for (long high = ends.length(); low < high; ) {
                long middle = (low + high) >>> 1;
                if (number(ends.buffers().get(1), middle, field.width()) <= Mem.word(indexes, i)) {
                    low = middle + 1;
                } else {
                    high = middle;
                }
            }
            Mem.setWord(indexes, i, low);
        }
        return values(field.children().get(1), array.children().get(1), indexes, count);
    }

    private long lookUp(ArrowField field, ArrowArray array, long indexes, int count) {
        long mask = field.layout() == ArrowField.Layout.INDEXES ? -1 : -1L >>> (64 - 8 * field.width());
        long size = array.dictionary().stream().mapToLong(ArrowArray::length).sum();
        for (int i = 0; i < count; i++) {
            Mem.setWord(indexes, i, number(array.buffers().get(1), Mem.word(indexes, i), field.width()) & mask);
            Damage.unless(
                    Mem.word(indexes, i) >= 0 && Mem.word(indexes, i) < size,
                    "an index is past the end of its dictionary");
        }
        long words = scratch.column(count);
        long own = scratch.column(count);
        long first = 0;
        for (ArrowArray part : array.dictionary()) {
            for (int i = 0; i < count; i++)
                Mem.setWord(
                        own,
                        i,
                        Long.compareUnsigned(Mem.word(indexes, i) - first, part.length()) < 0
                                ? Mem.word(indexes, i) - first
                                : ABSENT);
            long found = values(field.children().getFirst(), part, own, count);
            for (int i = 0; i < count; i++) {
                if (Mem.word(own, i) != ABSENT) Mem.setWord(words, i, Mem.word(found, i));
            }
            first += part.length();
        }
        return words;
    }
}
