package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import java.util.ArrayList;
import java.util.List;

/**
 * Assigns the fields of a group's temporary. New values wait in variables until {@link #commit}, so that rules read the
 * old temporary, and a rejected record leaves it as it was.
 *
 * <p>A group's state is a word that is zero until a record has been accepted, and then one word per field.
 */
final class TemporaryAssigner implements FieldAssigner {
    private final Context context;
    private final RecordType type;
    private final boolean first;
    private final List<Ir> writes = new ArrayList<>();

    /** Where no rule says otherwise, a field starts at its default or zero if this is {@code first}, and else stays. */
    TemporaryAssigner(Context context, RecordType type, boolean first) {
        this.context = context;
        this.type = type;
        this.first = first;
    }

    private static Value.Assignable word(FieldType wordType, int index) {
        return Context.state(wordType, Ir.kernel("offset", Slot.extra(0), Ir.constant(8L * index)), false);
    }

    static Value.Assignable started() {
        return word(FieldType.REAL, 0);
    }

    static Value.Fields current(RecordType type) {
        return new Value.Fields(
                type,
                index -> new Scalar(
                        type.field(index).type(),
                        word(type.field(index).type(), index + 1).get(),
                        type.field(index).nullable()),
                null);
    }

    @Override
    public Ir assign(int index, List<Scalar> offers, Position position) {
        Field field = type.field(index);
        if (offers.isEmpty() && !first) return Ir.NOTHING;
        List<Scalar> options = FieldAssigner.withDefault(field, offers, position);
        Ir value = !options.isEmpty()
                ? FieldAssigner.firstFitted(field, options, field.nullable(), context, position)
                : field.nullable() ? Ir.NULL : Conversions.zero(field.type(), position);
        Ir.Variable next = new Ir.Variable();
        writes.add(word(field.type(), index + 1).set().apply(next.get()));
        return Ir.sequence(context.place(field.name()), next.set(value));
    }

    Ir commit() {
        return Ir.sequence(writes);
    }
}
