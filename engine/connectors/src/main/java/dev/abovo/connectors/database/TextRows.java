package dev.abovo.connectors.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.JobOptions;
import java.util.StringJoiner;

/** Rows from a database, as a column of texts for each field. Values are spelt as PostgreSQL spells them; truth is 1 or 0. */
final class TextRows {
    private static final int MAX_ROWS = 8192;

    private final Scratch scratch;
    private final long[] columns;
    private final int capacity;
    private long bytesLeft;
    private int size;

    /** Room for about one morsel. */
    TextRows(Scratch scratch, int columnCount, JobOptions options) {
        this.scratch = scratch;
        bytesLeft = 2L * options.morselBytes();
        capacity = Math.clamp(bytesLeft / (8L * columnCount), 1, MAX_ROWS);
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

    long hashes() {
        long hashes = Account.noHashes(scratch, size);
        for (long column : columns) Account.mix(hashes, Word.TEXT, column, size);
        return hashes;
    }

    /** A column with each row as one line of COPY's text format. */
    long lines() {
        long lines = scratch.column(size);
        for (int row = 0; row < size; row++) {
            StringJoiner line = new StringJoiner("\t");
            for (long column : columns) {
                long text = Mem.word(column, row);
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
