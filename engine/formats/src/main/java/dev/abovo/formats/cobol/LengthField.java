package dev.abovo.formats.cobol;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Decimals;
import dev.abovo.formats.Names;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import org.jspecify.annotations.Nullable;

/** A field that gives the length of its own record, less {@code extra} bytes. */
public record LengthField(String name, int offset, int width, Codec codec, int extra) {
    /** The first field of that name, which may lie within a group. */
    public static LengthField of(RecordType format, String name, int extra, Position position) {
        LengthField found = find(format, name, 0, extra);
        if (found == null)
            throw position.error(
                    "the format has no whole number named '" + name + "' at the same offset in every record");
        return found;
    }

    private static @Nullable LengthField find(RecordType record, String name, int start, int extra) {
        int offset = start;
        for (Field field : record.fields()) {
            FieldType type = field.type();
            if (field.condition() != null) break;
            LengthField inner = type.kind() == Kind.RECORD ? find(type.members(), name, offset, extra) : null;
            if (inner != null || !type.isFixed()) return inner;
            if (type.kind().isExact()
                    && type.scale() <= 0
                    && Names.key(field.name()).equals(Names.key(name)))
                return new LengthField(field.name(), offset, type.width(), Codec.of(type), extra);
            if (!record.isUnion()) offset += type.width();
        }
        return null;
    }

    /** The bytes of a record that must be at hand to know its length. */
    int reach() {
        return offset + width;
    }

    /** The bytes of the record that starts here; -1 if the field holds no length that a record could have. */
    int length(Scratch scratch, long record) {
        long value = codec.decode(scratch, Text.of(scratch, record + offset, width));
        if (value == Word.BAD) return -1;
        long whole = Decimals.shortest(scratch, value);
        if (Word.isWide(whole) || Numbers.scale(whole) != 0) return -1;
        long length = Numbers.digits(whole) + extra;
        return length < reach() || length > Text.MAX_LENGTH ? -1 : (int) length;
    }
}
