package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/** Strings and opaque bytes, whose value is their stored form. */
final class StringCodec extends Codec {
    private final int width;
    private final boolean countsCharacters;

    StringCodec(FieldType type) {
        super(type);
        width = type.width();
        countsCharacters = type.has(Trait.CHARACTERS);
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        return stored;
    }

    @Override
    public long decodeAll(Scratch scratch, long stored, int rows) {
        return stored;
    }

    @Override
    public long encode(Scratch scratch, long value) {
        return value;
    }

    @Override
    public long encodeAll(Scratch scratch, long values, int rows) {
        return values;
    }

    @Override
    public long fit(Scratch scratch, long value) {
        return width == FieldType.VARIABLE ? value : resize(scratch, value, false);
    }

    @Override
    public long cast(Scratch scratch, long value) {
        return width == FieldType.VARIABLE ? value : resize(scratch, value, true);
    }

    private long resize(Scratch scratch, long value, boolean mayCut) {
        long from = Text.address(value);
        int length = Text.length(value);
        int kept = countsCharacters ? Utf8.offset(from, length, width) : Math.min(length, width);
        if (kept < length) {
            if (!mayCut && Text.trimmedLength(from, length) > kept) {
                throw tooLong(type, value);
            }
            if (!type.has(Trait.VOID)) kept = Utf8.boundary(from, kept);
        }
        int padding = width - (countsCharacters ? Utf8.length(from, kept) : kept);
        if (padding == 0) return Text.of(scratch, from, kept);
        long to = scratch.allocate((long) kept + padding);
        Mem.copyLoosely(from, to, kept);
        for (int at = 0; at < padding; at += 8) Mem.putLong(to + kept + at, type.has(Trait.VOID) ? 0 : ' ' * Text.ONES);
        return Text.of(scratch, to, (long) kept + padding);
    }

    static RecordError tooLong(FieldType type, long value) {
        return new RecordError(
                Quoting.quote(value), "too long for " + type + "; widen the field, or cut the value with a cast");
    }
}
