package dev.abovo.components.group;

import dev.abovo.memory.Block;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/**
 * Finds the states of a few groups straight from their key's values, without building, hashing and comparing keys. That
 * works while the values of a row fit side by side in one word, as codes and flags do.
 */
final class KnownGroups {
    private static final int MAX_SLOT_BITS = 14;

    /** A slot is a word of values, and then their state. */
    private static final int SLOT = 16;

    private final Block slots;
    private final int slotBits;
    private final Word[] words;

    /** The bits that each part has needed so far. */
    private final int[] widths;

    private boolean tooWide;

    KnownGroups(Word[] words, Grant grant, long memory) {
        slotBits = Math.clamp(63 - Long.numberOfLeadingZeros(memory / SLOT), 4, MAX_SLOT_BITS);
        slots = grant.allocate((long) SLOT << slotBits).zeroed();
        this.words = words;
        widths = new int[words.length];
    }

    /** False for so many groups that they would often share a slot, and once some batch's values did not fit. */
    boolean suits(int groups) {
        return !tooWide && groups <= 1 << slotBits - 3;
    }

    /** One word for each row, equal only where the values are; zero in place of that column if they do not fit. */
    long codes(Scratch scratch, long[] values, int rows) {
        int total = 0;
        for (int i = 0; i < words.length; i++) {
            long all = Columns.union(values[i], rows);
            int width = words[i] == Word.TEXT ? 8 * Text.shortLength(all) + 1 : 64 - Long.numberOfLeadingZeros(all);
            tooWide |= words[i] == Word.NUMBER && Word.isWide(all);
            if (width > widths[i]) {
                widths[i] = width;
                forget();
            }
            total += widths[i];
        }
        tooWide |= total > 63;
        if (tooWide) return 0;
        long codes = Columns.filled(scratch, 1, rows);
        for (int i = 0; i < words.length; i++) {
            if (words[i] == Word.TEXT) {
                appendTexts(codes, values[i], rows, widths[i]);
            } else {
                appendWords(codes, values[i], rows, widths[i]);
            }
        }
        return codes;
    }

    private static void appendTexts(long codes, long texts, int rows, int width) {
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(texts, row);
            long end = 1L << 8 * Text.shortLength(text);
            Mem.setWord(
                    codes, row, Mem.word(codes, row) << width | end | Mem.getLong(Text.shortAddress(text)) & (end - 1));
        }
    }

    private static void appendWords(long codes, long values, int rows, int width) {
        for (int row = 0; row < rows; row++)
            Mem.setWord(codes, row, Mem.word(codes, row) << width | Mem.word(values, row));
    }

    /** Fills in the states that it knows. Lists the other rows in {@code unknown}, and returns their number. */
    int find(long codes, int rows, long states, long unknown) {
        long table = slots.address();
        int count = 0;
        for (int row = 0; row < rows; row++) {
            long code = Mem.word(codes, row);
            long slot = table + place(code);
            Mem.setWord(states, row, Mem.getLong(slot + 8));
            if (Mem.getLong(slot) != code) Mem.setWord(unknown, count++, row);
        }
        return count;
    }

    /** Fills in and remembers the states that were found for the unknown rows. */
    void learn(long codes, long states, long unknown, long found, int count) {
        for (int i = 0; i < count; i++) {
            long row = Mem.word(unknown, i);
            long slot = slots.address() + place(Mem.word(codes, row));
            Mem.putLong(slot, Mem.word(codes, row));
            Mem.putLong(slot + 8, Mem.word(found, i));
            Mem.setWord(states, row, Mem.word(found, i));
        }
    }

    private long place(long code) {
        return SLOT * (code * 0x9E3779B97F4A7C15L >>> -slotBits);
    }

    void forget() {
        slots.zeroed();
    }
}
