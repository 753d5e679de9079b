package dev.abovo.components.group;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Aggregate;
import dev.abovo.dml.compile.Grouping;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Shape;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a transform does to the state of a group, in either of its forms. States are passed as columns of addresses. */
sealed class Fold permits VectorFold {
    private final Grouping grouping;
    private final List<Accumulator> accumulators = new ArrayList<>();
    private final List<Word> words = new ArrayList<>();
    private final long[] empty;

    Fold(Grouping grouping) {
        this.grouping = grouping;
        long[] initial = {};
        if (grouping instanceof Grouping.Template template) {
            for (Aggregate aggregate : template.aggregates()) {
                Accumulator accumulator = Accumulator.of(aggregate, 8 * words.size());
                accumulators.add(accumulator);
                initial = Arrays.copyOf(
                        initial, words.size() + accumulator.words().size());
                System.arraycopy(
                        accumulator.empty(),
                        0,
                        initial,
                        words.size(),
                        accumulator.words().size());
                words.addAll(accumulator.words());
            }
        } else {
            words.add(Word.PLAIN);
            words.addAll(((Grouping.Expanded) grouping).words());
        }
        empty = Arrays.copyOf(initial, words.size());
    }

    Transform finish() {
        return grouping.finish();
    }

    /** The routine that runs on every record, apart from a scan's finish. */
    @Nullable
    Routine perRecord() {
        return grouping instanceof Grouping.Template template ? template.lift() : ((Grouping.Expanded) grouping).step();
    }

    /** What it reads of each record. */
    Demand demand() {
        Routine routine = perRecord();
        return routine == null ? new Demand() : routine.demand(0);
    }

    /** Whether records may come in any order, and results may be folded in as if they were operands. */
    boolean isCommutative() {
        if (!(grouping instanceof Grouping.Template template) || template.lift().isStateful()) return false;
        for (Aggregate aggregate : template.aggregates()) {
            if (!aggregate.operation().isCommutative()) return false;
        }
        return true;
    }

    /** How each operand, and so each result, of a template is held. */
    List<Word> operandWords() {
        List<Word> operands = new ArrayList<>();
        for (Aggregate aggregate : ((Grouping.Template) grouping).aggregates())
            operands.add(aggregate.kind().word());
        return operands;
    }

    /** How each word of a state is held. */
    List<Word> words() {
        return words;
    }

    int stateBytes() {
        return 8 * empty.length;
    }

    void clear(long state) {
        for (int i = 0; i < empty.length; i++) Mem.setWord(state, i, empty[i]);
    }

    /** Frees the cells of states that are done with. */
    void release(long states, int count, Cells cells) {
        for (int i = 0; i < empty.length; i++) {
            Word word = words.get(i);
            for (int row = 0; word != Word.PLAIN && row < count; row++)
                cells.set(word, Mem.word(states, row) + 8L * i, Word.NULL);
        }
    }

    /** The part of the work that needs no state: the rows that pass it, carrying their operands. */
    Subset prepare(Rejects rejects, Subset rows) {
        return grouping instanceof Grouping.Template template
                ? rejects.evaluate(template.lift(), rows)
                : rows.carrying();
    }

    /** Folds prepared rows into their states. */
    void add(Rejects rejects, Subset rows, long states, Cells cells) {
        if (grouping instanceof Grouping.Expanded expanded)
            rejects.run(requireNonNull(expanded.step()), rows, List.of(rows.batch()), new long[] {states}, cells);
        addOperands(rows.batch().scratch(), rows.columns(), rows.size(), states, cells);
    }

    void addOperands(Scratch scratch, long[] operands, int rows, long states, Cells cells) {
        for (int i = 0; i < accumulators.size(); i++)
            accumulators.get(i).addAll(scratch, states, operands[i], rows, cells);
    }

    /** Folds prepared rows into their states, and makes an output record after each. */
    Subset scan(Rejects rejects, Subset rows, long states, Cells cells, Shape shape) {
        Scratch scratch = rows.batch().scratch();
        long[] extras = grouping instanceof Grouping.Template ? new long[accumulators.size()] : new long[] {states};
        for (int i = 0; i < accumulators.size(); i++) {
            Accumulator accumulator = accumulators.get(i);
            extras[i] = scratch.column(rows.size());
            for (int row = 0; row < rows.size(); row++) {
                accumulator.add(scratch, Mem.word(states, row), Mem.word(rows.columns()[i], row), cells);
                Mem.setWord(extras[i], row, accumulator.result(scratch, Mem.word(states, row)));
            }
        }
        return rejects.transform(finish(), shape, rows.carrying(), extras, cells);
    }

    /** The extra columns that {@link #finish} takes for complete groups. */
    long[] results(Scratch scratch, long states, int count) {
        if (grouping instanceof Grouping.Expanded) return new long[] {states};
        long[] results = new long[accumulators.size()];
        for (int i = 0; i < results.length; i++)
            results[i] = accumulators.get(i).results(scratch, states, count);
        return results;
    }
}
