package dev.abovo.formats.parquet;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.value.Nested;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.columnar.ColumnRows;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.formats.columnar.Decoding;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/** Some rows of a row group: it decodes their pages, and puts lists and subrecords together from the levels. */
final class ParquetRows extends ColumnRows {
    /** A column of values, each with its two levels. */
    private record Slots(int count, long words, long definitions, long repetitions) {}

    private final ParquetFile file;
    private final Demand demand;
    private final Scratch scratch;
    private final int rows;
    private final Map<Integer, List<ColumnCursor.Slice>> slices;

    ParquetRows(
            ParquetFile file,
            RecordCodec codec,
            Demand demand,
            Scratch scratch,
            int rows,
            Map<Integer, List<ColumnCursor.Slice>> slices) {
        super(codec, scratch, rows);
        this.file = file;
        this.demand = demand;
        this.scratch = scratch;
        this.rows = rows;
        this.slices = slices;
    }

    @Override
    protected long[] columns() {
        return Damage.guarded(file.name, "Parquet", () -> {
            // Workers whose pieces share pages divide them in the first round, and wait for each other only in the
            // second.
            for (boolean wait : new boolean[] {false, true}) {
                for (List<ColumnCursor.Slice> column : slices.values()) {
                    for (ColumnCursor.Slice slice : column) slice.page().decode(wait);
                }
            }
            long[] columns = new long[file.schema.parts.size()];
            for (int field = 0; field < columns.length; field++) {
                ParquetSchema.Part part = file.schema.parts.get(field);
                if (demand.has(field))
                    columns[field] = part instanceof ParquetSchema.Leaf leaf ? flat(leaf) : nested(part);
            }
            return columns;
        });
    }

    private long flat(ParquetSchema.Leaf leaf) {
        List<ColumnCursor.Slice> column = requireNonNull(slices.get(leaf.column()));
        return column.size() == 1
                ? column.getFirst().page().words + 8L * column.getFirst().from()
                : joined(column, page -> page.words, 0);
    }

    private long nested(ParquetSchema.Part part) {
        Slots slots = slots(part);
        Damage.unless(slots.count() == rows, "the levels of a list are wrong");
        return slots.words();
    }

    private long joined(List<ColumnCursor.Slice> column, ToLongFunction<ColumnPage> which, long otherwise) {
        long all = Columns.filled(scratch, otherwise, count(column));
        long at = all;
        for (ColumnCursor.Slice slice : column) {
            long from = which.applyAsLong(slice.page());
            if (from != 0) Mem.copy(from + 8L * slice.from(), at, 8L * slice.count());
            at += 8L * slice.count();
        }
        return all;
    }

    private static int count(List<ColumnCursor.Slice> column) {
        int count = 0;
        for (ColumnCursor.Slice slice : column) count = Math.addExact(count, slice.count());
        return count;
    }

    private Slots slots(ParquetSchema.Part part) {
        return switch (part) {
            case ParquetSchema.Leaf leaf -> {
                List<ColumnCursor.Slice> column = requireNonNull(slices.get(leaf.column()));
                long words = joined(column, page -> page.words, 0);
                Decoding.settle(leaf.type(), words, count(column));
                yield new Slots(
                        count(column),
                        words,
                        joined(column, page -> page.definitions, leaf.defined()),
                        joined(column, page -> page.repetitions, 0));
            }
            case ParquetSchema.Group group -> records(group);
            case ParquetSchema.Items items -> lists(items, slots(items.item()));
        };
    }

    private Slots records(ParquetSchema.Group group) {
        List<Slots> members = group.members().stream().map(this::slots).toList();
        Slots first = members.getFirst();
        for (Slots member : members)
            Damage.unless(member.count() == first.count(), "the members of a group differ in length");
        Word[] kinds = group.type().members().words();
        long row = scratch.column(kinds.length);
        long words = scratch.column(first.count());
        for (int slot = 0; slot < first.count(); slot++) {
            for (int i = 0; i < kinds.length; i++)
                Mem.setWord(row, i, Mem.word(members.get(i).words(), slot));
            Mem.setWord(
                    words,
                    slot,
                    Mem.word(first.definitions(), slot) < group.defined()
                            ? Word.NULL
                            : Nested.record(scratch, kinds, row));
        }
        return new Slots(first.count(), words, first.definitions(), first.repetitions());
    }

    /** Each run of items becomes one slot, in the place of the items' own columns. */
    private Slots lists(ParquetSchema.Items list, Slots items) {
        Word kind = list.item().type().kind().word();
        int count = 0;
        for (int from = 0, to; from < items.count(); from = to, count++) {
            to = from + 1;
            while (to < items.count() && Mem.word(items.repetitions(), to) >= list.repeated()) to++;
            long defined = Mem.word(items.definitions(), from);
            Mem.setWord(
                    items.words(),
                    count,
                    defined < list.defined()
                            ? Word.NULL
                            : Nested.vector(
                                    scratch,
                                    kind,
                                    items.words() + 8L * from,
                                    defined == list.defined() ? 0 : to - from));
            Mem.setWord(items.definitions(), count, defined);
            Mem.setWord(items.repetitions(), count, Mem.word(items.repetitions(), from));
        }
        return new Slots(count, items.words(), items.definitions(), items.repetitions());
    }

    @Override
    public void done() {
        for (List<ColumnCursor.Slice> column : slices.values())
            column.forEach(slice -> slice.page().release());
    }
}
