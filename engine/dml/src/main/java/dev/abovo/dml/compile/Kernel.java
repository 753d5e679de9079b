package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import org.jspecify.annotations.Nullable;

/** The base of every compiled class. One instance takes one batch through the user's rules, a row at a time. */
abstract class Kernel {
    /** A field that is not valid was used; the routine knows which one the slot is. */
    static final class BadSlot extends RuntimeException {
        private static final long serialVersionUID = 1;

        final int slot;

        BadSlot(int slot) {
            super(null, null, false, false);
            this.slot = slot;
        }
    }

    static final int MAX_RECURSION = 1000;

    long[] columns = {};

    /** Only for a formula of a record format: the stored bytes of the fields, and then its value. */
    long frame;

    long result;
    private int recursion;
    int row;
    /** Set only for a routine that depends on the partition. */
    long origins;

    /** The output field being computed, for error messages. */
    int place;

    @Nullable
    Scratch scratch;

    @Nullable
    Cells groupCells;

    @Nullable
    Globals globals;

    @Nullable
    Probes probes;

    abstract Kernel fresh();

    /** Runs from {@link #row} up to {@code rows}. If it throws, {@link #row} is the row that failed. */
    abstract void run(int rows);

    final long load(long slot) {
        return Mem.word(columns[(int) slot], row);
    }

    final long loadValid(long slot) {
        long word = Mem.word(columns[(int) slot], row);
        if (word == Word.BAD) throw new BadSlot((int) slot);
        return word;
    }

    final long store(long slot, long word) {
        Mem.setWord(columns[(int) slot], row, word);
        return word;
    }

    final long framed(long field) {
        return Mem.word(frame, field);
    }

    final long give(long word) {
        result = word;
        return word;
    }

    final long descend() {
        if (recursion == MAX_RECURSION)
            throw new RecordError("functions call themselves more than " + MAX_RECURSION + " deep; use a loop");
        return ++recursion;
    }

    final long ascend() {
        return --recursion;
    }

    final long pass(long index, long word) {
        requireNonNull(probes).pass((int) index, word);
        return 0;
    }

    final long search(long site, long cursor, long takesRecord) {
        requireNonNull(probes).search(this, (int) site, cursor, takesRecord != 0);
        return 0;
    }

    final long failedKey(long site) {
        throw requireNonNull(probes).failure((int) site, row);
    }

    final long at(long newPlace) {
        place = (int) newPlace;
        return 0;
    }

    final long offset(long address, long bytes) {
        return address + bytes;
    }

    final long globalsAddress() {
        Globals all = requireNonNull(globals);
        return all.stride() == 0 ? all.address() : all.address() + all.stride() * partition();
    }

    final long partition() {
        return Origin.partition(Mem.word(origins, row));
    }

    final long nextInSequence() {
        long next = Mem.getLong(globalsAddress()) + Numbers.ONE;
        Mem.putLong(globalsAddress(), next);
        return next;
    }

    // State is read by copying, because its cell may be reused while the value is still on its way downstream.

    final long readText(long address) {
        return Word.TEXT.copy(requireNonNull(scratch), Mem.getLong(address));
    }

    final long readNumber(long address) {
        long number = Mem.getLong(address);
        return Word.isWide(number) ? Word.NUMBER.copy(requireNonNull(scratch), number) : number;
    }

    final long readPlain(long address) {
        return Mem.getLong(address);
    }

    final long writeText(long address, long text, long isGlobal) {
        cells(isGlobal).setText(address, text);
        return text;
    }

    final long writeNumber(long address, long number, long isGlobal) {
        cells(isGlobal).setNumber(address, number);
        return number;
    }

    final long writePlain(long address, long word, long isGlobal) {
        Mem.putLong(address, word);
        return word;
    }

    private Cells cells(long isGlobal) {
        return isGlobal != 0 ? requireNonNull(globals).cells() : requireNonNull(groupCells);
    }
}
