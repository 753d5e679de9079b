package dev.abovo.components.group;

import dev.abovo.dml.compile.Aggregate;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.List;

/** One aggregate's part of a group's state: how operands go into it, and how its result comes out. */
abstract class Accumulator {
    final int offset;

    Accumulator(int offset) {
        this.offset = offset;
    }

    static Accumulator of(Aggregate aggregate, int offset) {
        Word word = aggregate.kind().word();
        return switch (aggregate.operation()) {
            case COUNT -> new Count(offset);
            case SUM ->
                word == Word.NUMBER
                        ? new Sum(offset)
                        : new Combining(offset, word, (_, a, b) -> Reals.word(Reals.value(a) + Reals.value(b)));
            case MIN -> extreme(offset, word, -1);
            case MAX -> extreme(offset, word, 1);
            case FIRST -> new Combining(offset, word, (_, a, _) -> a);
            case LAST -> new Combining(offset, word, (_, _, b) -> b);
            case PRODUCT -> new Combining(offset, word, (scratch, a, b) -> multiply(scratch, word, a, b));
            case CONCATENATION -> new Concatenation(offset);
        };
    }

    /** Of strings that differ only in trailing blanks, the shorter counts as less, so that order never matters. */
    private static Accumulator extreme(int offset, Word word, int sign) {
        return switch (word) {
            case NUMBER -> new NumberExtreme(offset, sign);
            case PLAIN ->
                new Combining(offset, word, (scratch, a, b) -> Reals.compare(scratch, b, a) * sign > 0 ? b : a);
            case TEXT ->
                new Combining(offset, word, (scratch, a, b) -> {
                    long order = Operators.compareStrings(scratch, b, a);
                    return (order != 0 ? order : Text.length(b) - Text.length(a)) * sign > 0 ? b : a;
                });
        };
    }

    private static long multiply(Scratch scratch, Word word, long product, long factor) {
        try {
            return product == Word.BAD
                    ? product
                    : word == Word.PLAIN
                            ? Reals.multiply(scratch, product, factor)
                            : Decimals.multiply(scratch, product, factor);
        } catch (RecordError overflow) {
            return Word.BAD;
        }
    }

    /** Its words in an empty state. */
    abstract long[] empty();

    /** How each of its words is held. */
    abstract List<Word> words();

    abstract void add(Scratch scratch, long state, long operand, Cells cells);

    /** Subclasses that matter for speed repeat this loop, so that the JIT compiles it for each of them. */
    void addAll(Scratch scratch, long states, long operands, int rows, Cells cells) {
        for (int row = 0; row < rows; row++) add(scratch, Mem.word(states, row), Mem.word(operands, row), cells);
    }

    /** A value that does not point into the state. */
    long result(Scratch scratch, long state) {
        return words().getFirst().copy(scratch, Mem.getLong(state + offset));
    }

    long results(Scratch scratch, long states, int rows) {
        long results = scratch.column(rows);
        for (int row = 0; row < rows; row++) Mem.setWord(results, row, result(scratch, Mem.word(states, row)));
        return results;
    }

    private interface Combiner {
        long combine(Scratch scratch, long held, long operand);
    }

    /** One word, NULL until the first operand. */
    private static class Combining extends Accumulator {
        private final Word word;
        private final Combiner combiner;

        Combining(int offset, Word word, Combiner combiner) {
            super(offset);
            this.word = word;
            this.combiner = combiner;
        }

        @Override
        long[] empty() {
            return new long[] {Word.NULL};
        }

        @Override
        List<Word> words() {
            return List.of(word);
        }

        @Override
        final void add(Scratch scratch, long state, long operand, Cells cells) {
            if (operand == Word.NULL) return;
            long held = Mem.getLong(state + offset);
            long next = held == Word.NULL ? operand : combiner.combine(scratch, held, operand);
            if (next != held) cells.set(word, state + offset, next);
        }

        @Override
        final long result(Scratch scratch, long state) {
            return word.copy(scratch, Mem.getLong(state + offset));
        }
    }

    private static final class NumberExtreme extends Combining {
        private final long sign;

        NumberExtreme(int offset, int sign) {
            super(offset, Word.NUMBER, (_, a, b) -> Long.signum(Decimals.compare(b, a)) == sign ? b : a);
            this.sign = sign;
        }

        @Override
        void addAll(Scratch scratch, long states, long operands, int rows, Cells cells) {
            long flip = sign >> 63;
            for (int row = 0; row < rows; row++) {
                long at = Mem.word(states, row) + offset;
                long operand = Mem.word(operands, row);
                long held = Mem.getLong(at);
                if (operand == Word.NULL) continue;
                if (!Word.isWide(operand) && (held == Word.NULL || Numbers.scale(held ^ operand) == 0)) {
                    Mem.putLong(at, held == Word.NULL ? operand : Math.max(held ^ flip, operand ^ flip) ^ flip);
                } else {
                    add(scratch, at - offset, operand, cells);
                }
            }
        }
    }

    private static final class Count extends Accumulator {
        Count(int offset) {
            super(offset);
        }

        @Override
        long[] empty() {
            return new long[] {Numbers.ZERO};
        }

        @Override
        List<Word> words() {
            return List.of(Word.PLAIN);
        }

        @Override
        void add(Scratch scratch, long state, long operand, Cells cells) {
            Mem.putLong(state + offset, Mem.getLong(state + offset) + operand);
        }

        @Override
        void addAll(Scratch scratch, long states, long operands, int rows, Cells cells) {
            for (int row = 0; row < rows; row++) add(scratch, Mem.word(states, row), Mem.word(operands, row), cells);
        }

        @Override
        long result(Scratch scratch, long state) {
            return Mem.getLong(state + offset);
        }
    }

    /** A narrow running sum, and beside it all that did not fit. That has no limit, so order cannot cause an overflow. */
    private static final class Sum extends Accumulator {
        private static final long EMPTY = Word.WIDE;
        private static final long QUARTER = 1L << 61;

        Sum(int offset) {
            super(offset);
        }

        @Override
        long[] empty() {
            return new long[] {EMPTY, Numbers.ZERO};
        }

        @Override
        List<Word> words() {
            return List.of(Word.PLAIN, Word.NUMBER);
        }

        @Override
        void add(Scratch scratch, long state, long operand, Cells cells) {
            if (operand == Word.NULL) return;
            long at = state + offset;
            long held = Mem.getLong(at);
            long sum = held != EMPTY ? Decimals.tryAdd(held, operand) : Word.isWide(operand) ? Word.BAD : operand;
            Mem.putLong(
                    at,
                    sum != Word.BAD ? sum : carry(scratch, at, held == EMPTY ? Numbers.ZERO : held, operand, cells));
        }

        private static long carry(Scratch scratch, long at, long held, long operand, Cells cells) {
            long added = held == Numbers.ZERO ? operand : Numbers.sum(scratch, held, operand);
            cells.setNumber(at + 8, Numbers.sum(scratch, Mem.getLong(at + 8), added));
            return Numbers.ZERO;
        }

        @Override
        void addAll(Scratch scratch, long states, long operands, int rows, Cells cells) {
            for (int row = 0; row < rows; row++) {
                int scale = Numbers.scale(Mem.word(operands, row));
                if (scale != Word.WIDE) row = addAlike(states, operands, row, rows, scale);
                if (row < rows) add(scratch, Mem.word(states, row), Mem.word(operands, row), cells);
            }
        }

        /** Adds operands of one scale to sums that have it or are empty, and returns the first row that is otherwise. */
        private int addAlike(long states, long operands, int from, int rows, int scale) {
            int scales = 1 << scale | 1 << EMPTY;
            int row = from;
            for (; row < rows; row++) {
                long at = Mem.word(states, row) + offset;
                long operand = Mem.word(operands, row);
                long held = Mem.getLong(at);
                if (operand == Word.NULL) continue;
                // Two words within a quarter of the range cannot overflow.
                if (((operand + QUARTER) | (held + QUARTER)) >>> 62 != 0
                        || Numbers.scale(operand) != scale
                        || (scales >>> held & 1) == 0) break;
                Mem.putLong(at, (held & ~Word.WIDE) + operand);
            }
            return row;
        }

        @Override
        long result(Scratch scratch, long state) {
            long held = Mem.getLong(state + offset);
            long carried = Mem.getLong(state + offset + 8);
            return held == EMPTY ? Word.NULL : carried == Numbers.ZERO ? held : Numbers.sum(scratch, carried, held);
        }
    }

    private static final class Concatenation extends Accumulator {
        Concatenation(int offset) {
            super(offset);
        }

        @Override
        long[] empty() {
            return new long[] {Word.NULL};
        }

        @Override
        List<Word> words() {
            return List.of(Word.TEXT);
        }

        @Override
        void add(Scratch scratch, long state, long operand, Cells cells) {
            if (operand != Word.NULL) cells.appendText(state + offset, operand);
        }
    }
}
