package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Size;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.nio.charset.Charset;

/** Turns the stored bytes of one type into values and back, singly or a column at a time. */
public abstract class Codec {
    protected final FieldType type;

    protected Codec(FieldType type) {
        this.type = type;
    }

    public static Codec of(FieldType type) {
        if (type.kind() == Kind.RECORD) return new SubrecordCodec(type);
        if (type.kind() == Kind.VECTOR) return new VectorCodec(type);
        if (type.size() instanceof Size.Prefix(FieldType prefix)) return new PrefixedCodec(type, prefix);
        if (type.zeros() > 0) return new ImpliedZerosCodec(type);
        if (type.has(Trait.PACKED)) return new PackedCodec(type);
        if (type.has(Trait.ZONED)) return new ZonedCodec(type);
        if (type.isBinary()) return type.has(Trait.IBM) ? new HexadecimalRealCodec(type) : new BinaryCodec(type);
        Charset charset = type.charset();
        if (charset != null) return new RecodedCodec(type, charset);
        if (type.kind().isExact()) return new DecimalCodec(type);
        return type.kind().isTemporal() ? new DateCodec(type) : new StringCodec(type);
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
    boolean mayWrite(int value) {
        return true;
    }

    /** Finds where a stored value ends. */
    Extent extent() {
        return Extent.of(type);
    }
}
