package dev.abovo.dml.compile;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A checked expression: its type and its code. The last three parts, where present, let its user do better than
 * evaluate it.
 *
 * @param field the input field that it merely names
 * @param literal the constant that it is
 * @param choice the expressions of which it picks one
 */
record Scalar(
        FieldType type,
        Ir ir,
        boolean nullable,
        @Nullable InputField field,
        @Nullable Literal literal,
        @Nullable Choice choice)
        implements Value {
    static final Scalar NULL = new Scalar(FieldType.NULL, Ir.NULL, true);

    /** @param pick given code for each option, builds the code that picks among them */
    record Choice(List<Scalar> options, Function<List<Ir>, Ir> pick) {}

    Scalar(FieldType type, Ir ir, boolean nullable) {
        this(type, ir, nullable, null, null, null);
    }

    static Scalar truth(Ir ir, boolean nullable) {
        return new Scalar(Conversions.TRUTH, ir, nullable);
    }

    Kind kind() {
        return type.kind();
    }

    /** The same word, taken as another type. */
    Scalar as(FieldType other) {
        return new Scalar(other, ir, nullable);
    }

    /** Applies code to the value unless it is NULL. */
    Scalar map(FieldType result, UnaryOperator<Ir> code) {
        return strict(result, List.of(this), words -> code.apply(words.getFirst()));
    }

    /** Evaluates all operands, and then gives NULL if any is NULL, or else applies the code. */
    static Scalar strict(FieldType result, List<Scalar> operands, Function<List<Ir>, Ir> code) {
        List<Ir> steps = new ArrayList<>();
        List<Ir> words = new ArrayList<>();
        boolean nullable = false;
        for (Scalar operand : operands) nullable |= operand.nullable;
        for (Scalar operand : operands) {
            if (nullable && operand.ir.op != Ir.Op.CONSTANT && operand.ir.op != Ir.Op.GET) {
                Ir.Variable variable = new Ir.Variable();
                steps.add(variable.set(operand.ir));
                words.add(variable.get());
            } else {
                words.add(operand.ir);
            }
        }
        Ir body = code.apply(words);
        for (int i = 0; i < operands.size(); i++) {
            if (operands.get(i).nullable) body = Ir.ifEqual(words.get(i), Ir.NULL, Ir.NULL, body);
        }
        steps.add(body);
        return new Scalar(result, Ir.sequence(steps), nullable);
    }

    /** For tests of NULL and validity, which do not count as using a field. */
    Ir unchecked() {
        return field == null ? ir : field.unchecked();
    }
}
