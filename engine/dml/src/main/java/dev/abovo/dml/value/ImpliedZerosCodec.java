package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;

/** A whole number stored without its last zeros, as a COBOL picture that ends in P is. */
final class ImpliedZerosCodec extends Codec {
    private final Codec units;

    ImpliedZerosCodec(FieldType type) {
        super(type);
        units = Codec.of(type.withZeros(0));
    }

    private static long shifted(Scratch scratch, long value, int places) {
        return Numbers.of(scratch, Numbers.big(value).movePointRight(places).stripTrailingZeros());
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        long value = units.decode(scratch, stored);
        return value == Word.NULL || value == Word.BAD ? value : shifted(scratch, value, type.zeros());
    }

    @Override
    public long encode(Scratch scratch, long value) {
        return units.encode(scratch, shifted(scratch, value, -type.zeros()));
    }

    @Override
    public long fit(Scratch scratch, long value) {
        try {
            return shifted(scratch, units.fit(scratch, shifted(scratch, value, -type.zeros())), type.zeros());
        } catch (RecordError _) {
            throw new RecordError(Decimals.show(value), "out of range for " + type);
        }
    }
}
