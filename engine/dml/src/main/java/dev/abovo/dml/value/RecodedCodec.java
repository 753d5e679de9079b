package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.charset.Charset;
import java.util.Set;

/** Strings, decimals and dates as text in a character set other than UTF-8. */
final class RecodedCodec extends Codec {
    private final Recoding recoding;
    private final Codec plain;

    /** Whether the width counts bytes of characters that differ in size. */
    private final boolean padsBytes;

    RecodedCodec(FieldType type, Charset charset) {
        super(type);
        recoding = Recoding.of(charset);
        boolean fixedString = type.kind() == Kind.STRING && type.isFixed();
        padsBytes = fixedString && !recoding.isSingleByte();
        plain = Codec.of(new FieldType(
                type.kind(),
                type.isFixed() && !padsBytes ? type.width() / Recoding.unit(charset) : FieldType.VARIABLE,
                "",
                type.scale(),
                fixedString ? Set.of(Trait.CHARACTERS) : type.traits(),
                type.pattern(),
                null));
    }

    @Override
    public long decode(Scratch scratch, long stored) {
        return stored == Word.NULL ? stored : plain.decode(scratch, recoding.toUtf8(scratch, stored));
    }

    @Override
    public long decodeAll(Scratch scratch, long stored, int rows) {
        return plain.decodeAll(scratch, recoding.allToUtf8(scratch, stored, rows), rows);
    }

    @Override
    public long encode(Scratch scratch, long value) {
        return recoding.fromUtf8(scratch, plain.encode(scratch, value));
    }

    @Override
    public long fit(Scratch scratch, long value) {
        return padsBytes ? resize(scratch, value, false) : writable(scratch, plain.fit(scratch, value));
    }

    @Override
    public long cast(Scratch scratch, long value) {
        return padsBytes ? resize(scratch, value, true) : writable(scratch, plain.cast(scratch, value));
    }

    private long writable(Scratch scratch, long value) {
        if (type.kind() != Kind.DECIMAL) encode(scratch, value);
        return value;
    }

    private long resize(Scratch scratch, long value, boolean mayCut) {
        long kept = StringFunctions.stringTrim(scratch, value);
        if (mayCut) kept = StringFunctions.stringPrefix(scratch, kept, type.width());
        long stored = recoding.fromUtf8(scratch, kept);
        while (Text.length(stored) > type.width()) {
            if (!mayCut) throw StringCodec.tooLong(type, value);
            // No character takes more than four bytes, so this never cuts too much.
            int excess = Math.ceilDiv(Text.length(stored) - type.width(), 4);
            kept = StringFunctions.stringPrefix(scratch, kept, StringFunctions.stringLength(scratch, kept) - excess);
            stored = recoding.fromUtf8(scratch, kept);
        }
        return recoding.toUtf8(scratch, Recoding.pad(scratch, type, stored, type.width()));
    }
}
