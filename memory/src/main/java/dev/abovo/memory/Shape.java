package dev.abovo.memory;

/** What a {@link Batch} needs to know of its record format: how to turn one form of a column into another. */
public interface Shape {
    int fieldCount();

    /** The values of a column of stored bytes. */
    long decode(int field, long stored, int rows, Scratch scratch);

    /** The stored bytes of a column of values. */
    long encode(int field, long values, int rows, Scratch scratch);

    /** A column with the bytes of each whole record. */
    long assemble(Batch batch);

    /** The reverse of {@link #assemble}: finds the fields of whole records. A NULL record has NULL fields. */
    Batch split(Scratch scratch, long records, int rows, long origins, boolean last);
}
