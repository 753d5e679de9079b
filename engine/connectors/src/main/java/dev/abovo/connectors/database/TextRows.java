package dev.abovo.connectors.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.JobOptions;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/**
 * Rows from a database, as a column of cells for each field. A cell is a text, unless its {@link Wire} says otherwise. Values
 * are spelt as PostgreSQL spells them; truth is 1 or 0.
 */
final class TextRows {
    private static final int MAX_ROWS = 8192;

    private final Scratch scratch;
    private final long[] columns;
    private final int capacity;
    private List<Wire> wires;
    private long bytesLeft;
    private int size;

    /** Room for about one morsel. */
    TextRows(Scratch scratch, int columnCount, JobOptions options) {
        this.scratch = scratch;
        bytesLeft = 2L * options.morselBytes();
        capacity = Math.clamp(bytesLeft / (8L * columnCount), 1, MAX_ROWS);
        wires = Collections.nCopies(columnCount, Wire.TEXT);
        columns = new long[columnCount];
        for (int i = 0; i < columnCount; i++) columns[i] = scratch.column(capacity);
    }

    Scratch scratch() {
        return scratch;
    }

    int size() {
        return size;
    }

    int capacity() {
        return capacity;
    }

    long column(int index) {
        return columns[index];
    }

    void arriveAs(List<Wire> forms) {
        wires = forms;
    }

    Wire wire(int column) {
        return wires.get(column);
    }

    long text(int column, int row) {
        return wire(column).text(scratch, Mem.word(columns[column], row));
    }

    boolean isFull() {
        return size == capacity || bytesLeft <= 0;
    }

    /** The address of a copy of some bytes. */
    long keep(byte[] bytes) {
        long address = scratch.allocate(bytes.length);
        Mem.write(bytes, address);
        bytesLeft -= bytes.length;
        return address;
    }

    /** Sets a value of the next row. */
    void set(int column, long text) {
        Mem.setWord(columns[column], size, text);
    }

    void endRow() {
        size++;
    }

    void addNulls() {
        for (int i = 0; i < columns.length; i++) set(i, Word.NULL);
        endRow();
    }

    /** Only for rows that came as text. */
    long hashes() {
        long hashes = Account.noHashes(scratch, size);
        for (long column : columns) Account.mix(hashes, Word.TEXT, column, size);
        return hashes;
    }

    /** A column with some rows, each as one line of COPY's text format. */
    long lines(long rows, int count) {
        long lines = scratch.column(count);
        for (int row = 0; row < count; row++) {
            StringJoiner line = new StringJoiner("\t");
            for (int column = 0; column < columns.length; column++) {
                long text = text(column, (int) Mem.word(rows, row));
                line.add(
                        text == Word.NULL
                                ? "\\N"
                                : new String(Text.bytes(text), ISO_8859_1)
                                        .replace("\\", "\\\\")
                                        .replace("\t", "\\t")
                                        .replace("\n", "\\n")
                                        .replace("\r", "\\r"));
            }
            Mem.setWord(lines, row, Text.of(scratch, line.toString().getBytes(ISO_8859_1)));
        }
        return lines;
    }
}
