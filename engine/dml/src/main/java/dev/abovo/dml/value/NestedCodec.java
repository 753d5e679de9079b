package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;

/** The codec of a vector or a subrecord. It decodes a column at a time, so that the kernels of its items do the work. */
abstract class NestedCodec extends Codec implements Extent {
    NestedCodec(FieldType type) {
        super(type);
    }

    @Override
    final Extent extent() {
        return this;
    }

    @Override
    public final long decode(Scratch scratch, long stored) {
        return Mem.word(decodeAll(scratch, Columns.filled(scratch, stored, 1), 1), 0);
    }

    @Override
    public abstract long decodeAll(Scratch scratch, long stored, int rows);

    /** Encoding fits each item, and checks the items against each other. */
    @Override
    public final long fit(Scratch scratch, long value) {
        return decode(scratch, encode(scratch, value));
    }
}
