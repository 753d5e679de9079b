package dev.abovo.dml.compile;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.memory.Word;
import org.jspecify.annotations.Nullable;

/**
 * A field of one of a routine's input records, which is {@code optional} if the whole record can be absent.
 *
 * @param guard code that fails where the record could not be looked up
 */
record InputField(
        int input,
        FieldPath path,
        boolean optional,
        @Nullable Ir guard) {
    int column() {
        return path.column();
    }

    FieldCodec codec() {
        return path.codec();
    }

    InputField member(int index) {
        return new InputField(input, path.member(index), optional, guard);
    }

    Ir stored() {
        return guarded(Ir.kernel("load", Slot.of(Slot.Use.STORED, input, path)));
    }

    /** The value, which is BAD if the bytes are not valid. */
    Ir unchecked() {
        return guarded(Ir.kernel("load", values()));
    }

    boolean canBeBad() {
        FieldType type = path.field().type();
        return type.kind().word() == Word.NUMBER && !type.isBinary();
    }

    Scalar value() {
        return new Scalar(
                path.field().type(),
                canBeBad() ? guarded(Ir.kernel("loadValid", values())) : unchecked(),
                optional || path.isNullable(),
                this,
                null,
                null);
    }

    private Ir guarded(Ir load) {
        return guard == null ? load : Ir.sequence(guard, load);
    }

    private Ir values() {
        return Slot.of(Slot.Use.VALUES, input, path);
    }
}
