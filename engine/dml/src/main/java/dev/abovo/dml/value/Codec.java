package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;

/** Turns the stored bytes of one type into values and back, singly or a column at a time. */
public abstract class Codec {
    protected final FieldType type;

    protected Codec(FieldType type) {
        this.type = type;
    }

    public static Codec of(FieldType type) {
        return switch (type.kind()) {
            case STRING, VECTOR, NULL -> new StringCodec(type);
            case DECIMAL -> new DecimalCodec(type);
            case INTEGER -> type.isDelimited() ? new DecimalCodec(type) : new BinaryCodec(type);
            case REAL -> new BinaryCodec(type);
            case DATE, DATETIME -> new DateCodec(type);
        };
    }

    /** The value, or {@link Word#BAD}. NULL stays NULL. */
    public abstract long decode(Scratch scratch, long stored);

    /** The bytes of a value that {@link #fit} has passed. */
    public abstract long encode(Scratch scratch, long value);

    /** What assignment makes of a value of the same kind: it is rounded or padded, or refused if it cannot be stored. */
    public abstract long fit(Scratch scratch, long value);

    /** As {@link #fit}, but text that is too long is cut. */
    public long cast(Scratch scratch, long value) {
        return fit(scratch, value);
    }

    public final long parse(Scratch scratch, long text) {
        long value = decode(scratch, text);
        if (value == Word.BAD) throw RecordError.invalid(type, text);
        return value;
    }

    // Codecs that matter for speed replace these two loops with kernels for their usual values.

    public long decodeAll(Scratch scratch, long stored, int rows) {
        long values = scratch.column(rows);
        for (int row = 0; row < rows; row++) Mem.setWord(values, row, decode(scratch, Mem.word(stored, row)));
        return values;
    }

    /** NULL stays NULL. */
    public long encodeAll(Scratch scratch, long values, int rows) {
        long stored = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long value = Mem.word(values, row);
            Mem.setWord(stored, row, value == Word.NULL ? value : encode(scratch, value));
        }
        return stored;
    }

    /** Whether an encoded value could contain this byte. */
    abstract boolean mayWrite(int value);
}
