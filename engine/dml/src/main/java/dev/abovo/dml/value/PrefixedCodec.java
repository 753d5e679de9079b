package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/** Text after its length. The stored bytes include the length. */
final class PrefixedCodec extends Codec implements Extent {
    private final Prefix prefix;
    private final Codec body;
    private final Extent bodyExtent;
    private final int unit;

    PrefixedCodec(FieldType type, FieldType prefixType) {
        super(type);
        prefix = new Prefix(prefixType);
        body = Codec.of(type.sized(null));
        bodyExtent = Extent.of(type);
        unit = Recoding.unit(type.charset());
    }

    @Override
    Extent extent() {
        return this;
    }

    @Override
    public long skip(Scratch scratch, long at, long end, int count) {
        long start = prefix.skip(scratch, at, end);
        return start == SHORT ? SHORT : bodyExtent.skip(scratch, start, end, prefix.read(scratch, at, start));
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        if (stored == Word.NULL) return stored;
        long end = Text.address(stored) + Text.length(stored);
        long start = prefix.skip(scratch, Text.address(stored), end);
        return body.decode(scratch, Text.of(scratch, start, end - start));
    }

    @Override
    public long encode(Scratch scratch, long value) {
        long stored = body.encode(scratch, value);
        return StringFunctions.concat(scratch, prefix.write(scratch, Text.length(stored) / unit), stored);
    }

    @Override
    public long fit(Scratch scratch, long value) {
        long fitted = body.fit(scratch, value);
        prefix.write(scratch, Text.length(body.encode(scratch, fitted)) / unit);
        return fitted;
    }
}
