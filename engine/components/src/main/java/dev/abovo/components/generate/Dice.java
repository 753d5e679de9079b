package dev.abovo.components.generate;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.components.Definition;
import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;

/** Random numbers that depend only on a seed and a record's index, and so not on which worker asks. */
record Dice(long seed) {
    /** Of a field that has no width. */
    static final int LONGEST_TEXT = 16;

    private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

    static Dice of(Definition definition) {
        return new Dice(definition.number(
                        "seed", Long.MIN_VALUE, ThreadLocalRandom.current().nextLong()))
                .fork(0);
    }

    /** Dice of their own, as for each field. */
    Dice fork(long number) {
        return new Dice(bits(number));
    }

    /** SplitMix64's output for this step. */
    long bits(long index) {
        long mixed = seed + (index + 1) * GOLDEN_RATIO;
        mixed = (mixed ^ mixed >>> 30) * 0xBF58476D1CE4E5B9L;
        mixed = (mixed ^ mixed >>> 27) * 0x94D049BB133111EBL;
        return mixed ^ mixed >>> 31;
    }

    /** From {@code low} to {@code high}, both included. */
    long between(long index, long low, long high) {
        return low + Math.unsignedMultiplyHigh(bits(index), high - low + 1);
    }

    /** A text whose bytes are drawn from an alphabet. */
    long text(Scratch scratch, long index, int length, byte[] alphabet) {
        long start = scratch.allocate(length);
        long bits = bits(index);
        for (int at = 0; at < length; at++) {
            bits = bits * 0xD1342543DE82EF95L + GOLDEN_RATIO;
            Mem.putByte(start + at, alphabet[(int) ((bits >>> 32) * alphabet.length >>> 32)]);
        }
        return Text.of(scratch, start, length);
    }

    /** The candidates that are neither in a type's delimiter nor line ends. */
    static byte[] alphabet(FieldType type, IntStream candidates) {
        String taken = new String(type.terminator(), ISO_8859_1) + type.delimiter() + "\r\n";
        StringBuilder kept = new StringBuilder();
        candidates.filter(each -> taken.indexOf(each) < 0).forEach(kept::appendCodePoint);
        return kept.toString().getBytes(ISO_8859_1);
    }
}
