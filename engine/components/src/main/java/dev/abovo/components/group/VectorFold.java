package dev.abovo.components.group;

import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Grouping;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Nested;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.List;

/**
 * The fold of a denormalize. A group's state lists its updates, and the vector is built from them only when a rule needs
 * it, so that filling a vector takes linear time.
 */
final class VectorFold extends Fold {
    private static final int MAX_ELEMENTS = 10_000_000;

    // The words of a state.
    private static final int ACCEPTED = 0;
    private static final int UPDATE_COUNT = 1;
    private static final int UPDATES = 2;
    private static final int TEMPORARY = 3;

    /** The vector of first elements and the filler, packed. */
    private static final int BEGINNING = 4;

    private final VectorRules rules;
    private final Word[] update;
    private final Word[] beginning;

    VectorFold(VectorRules rules) {
        super(new Grouping.Expanded(
                List.of(Word.PLAIN, Word.TEXT, Word.TEXT, Word.TEXT), rules.denormalize(), rules.finish()));
        this.rules = rules;
        update = new Word[] {Word.PLAIN, rules.elementWord()};
        beginning = new Word[] {Word.TEXT, rules.elementWord()};
    }

    /** The length of the vector of even the smallest group. */
    int leastElements() {
        return Math.max(1, rules.fixedLength());
    }

    @Override
    Demand demand() {
        return rules.demand();
    }

    @Override
    void add(Rejects rejects, Subset rows, long states, Cells cells) {
        try (Scratch scratch = new Scratch(rejects.workingMemory())) {
            for (int row = 0; row < rows.size(); row++, scratch.reset()) {
                Batch record = rows.batch().select(Columns.filled(scratch, row, 1), 1, scratch, false);
                try {
                    add(rejects, record, Mem.word(states, row), cells);
                } catch (RecordError error) {
                    rejects.note(rows, List.of(new Routine.Failure(row, error)));
                }
            }
        }
    }

    /** Changes the state only once nothing can fail. */
    private void add(Rejects rejects, Batch record, long state, Cells cells) {
        Scratch scratch = record.scratch();
        long accepted = Mem.word(state, ACCEPTED);
        if (accepted == 0) begin(rejects, record, state, cells);
        long temporary = Word.TEXT.copy(scratch, Mem.word(state, TEMPORARY));
        if (rules.rollup() != null) temporary = rejects.call(rules.rollup(), record, temporary);
        long vector = rules.readsVector() ? vector(scratch, state) : Word.NULL;
        long result = rejects.call(rules.denormalize(), record, temporary, vector, Numbers.whole(accepted));
        if (Decimals.signum(Nested.get(scratch, Word.NUMBER, result, VectorRules.UPDATE)) != 0) {
            long index = index(Nested.get(scratch, Word.NUMBER, result, VectorRules.INDEX));
            long entry =
                    pack(scratch, update, index, Nested.get(scratch, rules.elementWord(), result, VectorRules.ELEMENT));
            long start = scratch.allocate((long) Rows.HEADER + Text.length(entry));
            long end = Rows.append(start, entry);
            cells.appendText(state + 8L * UPDATES, Text.of(scratch, start, end - start));
            Mem.setWord(state, UPDATE_COUNT, Mem.word(state, UPDATE_COUNT) + 1);
        }
        cells.setText(state + 8L * TEMPORARY, temporary);
        Mem.setWord(state, ACCEPTED, accepted + 1);
    }

    private void begin(Rejects rejects, Batch record, long state, Cells cells) {
        long first = rules.start() == null ? Word.NULL : rejects.call(rules.start(), record);
        cells.setText(
                state + 8L * BEGINNING, pack(record.scratch(), beginning, first, rejects.call(rules.filler(), record)));
        cells.setText(
                state + 8L * TEMPORARY,
                rules.initialize() == null ? Word.NULL : rejects.call(rules.initialize(), record));
        cells.setText(state + 8L * UPDATES, Word.NULL);
    }

    private long index(long number) {
        int limit = rules.fixedLength() < 0 ? MAX_ELEMENTS : rules.fixedLength();
        if (Word.isWide(number) || Long.compareUnsigned(Numbers.digits(number), limit) >= 0)
            throw new RecordError(Decimals.show(number), "the index is outside the vector's " + limit + " elements");
        return Numbers.digits(number);
    }

    private static long pack(Scratch scratch, Word[] words, long first, long second) {
        return Mem.word(
                Packing.pack(
                        scratch,
                        words,
                        new long[] {Columns.filled(scratch, first, 1), Columns.filled(scratch, second, 1)},
                        1),
                0);
    }

    private long vector(Scratch scratch, long state) {
        int count = (int) Mem.word(state, UPDATE_COUNT);
        long entries = scratch.column(count);
        if (count > 0) Rows.split(scratch, Text.address(Mem.word(state, UPDATES)), count, entries);
        long[] updates = Packing.unpack(scratch, update, entries, count);
        long[] begun = Packing.unpack(scratch, beginning, Columns.filled(scratch, Mem.word(state, BEGINNING), 1), 1);
        long first = Mem.word(begun[0], 0);
        int given = first == Word.NULL ? 0 : Nested.count(first);
        int length = Math.max(given, rules.fixedLength());
        for (int i = 0; i < count; i++) length = Math.max(length, (int) Mem.word(updates[0], i) + 1);
        long elements = Columns.filled(scratch, Mem.word(begun[1], 0), length);
        for (int i = 0; i < given; i++) Mem.setWord(elements, i, Nested.get(scratch, rules.elementWord(), first, i));
        for (int i = 0; i < count; i++) Mem.setWord(elements, Mem.word(updates[0], i), Mem.word(updates[1], i));
        return Nested.vector(scratch, rules.elementWord(), elements, length);
    }

    @Override
    long[] results(Scratch scratch, long states, int count) {
        long[] results = {scratch.column(count), scratch.column(count)};
        for (int group = 0; group < count; group++) {
            long state = Mem.word(states, group);
            Mem.setWord(results[0], group, Word.TEXT.copy(scratch, Mem.word(state, TEMPORARY)));
            Mem.setWord(results[1], group, vector(scratch, state));
        }
        return results;
    }
}
