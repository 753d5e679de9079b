package dev.abovo.dml.compile;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.memory.Word;

/** A field of one of a routine's input records, which is {@code optional} if the whole record can be absent. */
record InputField(int input, FieldPath path, boolean optional) {
    int column() {
        return path.column();
    }

    FieldCodec codec() {
        return path.codec();
    }

    InputField member(int index) {
        return new InputField(input, path.member(index), optional);
    }

    Ir stored() {
        return Ir.kernel("load", Slot.of(Slot.Use.STORED, input, path));
    }

    /** The value, which is BAD if the bytes are not valid. */
    Ir unchecked() {
        return Ir.kernel("load", values());
    }

    boolean canBeBad() {
        FieldType type = path.field().type();
        return type.kind().word() == Word.NUMBER && !type.isBinary();
    }

    Scalar value() {
        return new Scalar(
                path.field().type(),
                canBeBad() ? Ir.kernel("loadValid", values()) : unchecked(),
                optional || path.isNullable(),
                this,
                null,
                null);
    }

    private Ir values() {
        return Slot.of(Slot.Use.VALUES, input, path);
    }
}
