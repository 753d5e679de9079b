package dev.abovo.dml.compile;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.FieldCodec;

/** A field of one of a routine's input records, which is {@code optional} if the whole record can be absent. */
record InputField(int input, int column, FieldCodec codec, boolean optional) {
    Ir stored() {
        return Ir.kernel("load", Ir.slot(new Slot(Slot.Use.STORED, input, column)));
    }

    /** The value, which is BAD if the bytes are not valid. */
    Ir unchecked() {
        return Ir.kernel("load", values());
    }

    Scalar value() {
        Field field = codec.field();
        boolean canBeBad = field.type().kind() != Kind.STRING && !field.type().isBinary();
        Ir value = canBeBad ? Ir.kernel("loadValid", values()) : unchecked();
        return new Scalar(field.type(), value, optional || field.nullable(), this, null, null);
    }

    private Ir values() {
        return Ir.slot(new Slot(Slot.Use.VALUES, input, column));
    }
}
