package dev.abovo.dml.compile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.List;

/** Spells a value for a person: a scalar bare, and a vector or a record as its literal. */
final class Display {
    private Display() {}

    static Scalar of(Scalar value, Position position) {
        if (!value.kind().isNested()) return Conversions.toKind(value, FieldType.STRING, position);
        Ir.Variable whole = new Ir.Variable();
        Ir.Variable text = new Ir.Variable();
        List<Ir> steps = new ArrayList<>(List.of(text.set(literal("[" + value.kind(), position))));
        Value.Fields record = Structures.fields(new Scalar(value.type(), whole.get(), false));
        if (record == null) {
            Structures.Walk walk = new Structures.Walk(value);
            Ir.Variable separator = new Ir.Variable();
            steps.add(separator.set(literal(" ", position)));
            steps.add(walk.forEach(
                    whole.get(),
                    Ir.sequence(
                            append(text, separator.get()),
                            append(text, item(walk.item(), position)),
                            separator.set(literal(", ", position)))));
        }
        for (int i = 0; record != null && i < record.type().size(); i++) {
            steps.add(append(text, literal(" " + record.type().field(i).name() + " ", position)));
            steps.add(append(text, item(record.field().apply(i), position)));
        }
        steps.add(append(text, literal("]", position)));
        return value.map(FieldType.STRING, word -> Ir.sequence(whole.set(word), Ir.sequence(steps)));
    }

    private static Ir item(Scalar value, Position position) {
        Scalar text = of(value, position);
        if (value.kind() == Kind.STRING || value.kind().isTemporal())
            text = text.map(FieldType.STRING, word -> Ir.call(Display.class, "quoted", word));
        return Ir.orElse(text.ir(), literal("NULL", position));
    }

    static long quoted(Scratch scratch, long text) {
        return Text.of(scratch, Quoting.whole(Text.bytes(text)));
    }

    private static Ir append(Ir.Variable text, Ir more) {
        return text.set(Ir.call(StringFunctions.class, "concat", text.get(), more));
    }

    private static Ir literal(String text, Position position) {
        return Conversions.literal(new Literal(Kind.STRING, new String(text.getBytes(UTF_8), ISO_8859_1)), position)
                .ir();
    }
}
