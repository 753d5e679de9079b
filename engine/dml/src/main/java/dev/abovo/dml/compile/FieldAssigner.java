package dev.abovo.dml.compile;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.value.Operators;
import java.util.ArrayList;
import java.util.List;

/** Puts the result of a function where it belongs, a field at a time. */
interface FieldAssigner {
    /** The code that gives a field the first of the offers that is not NULL. */
    Ir assign(int field, List<Scalar> offers, Position position);

    /** Prepares the offer of a rule that runs among the statements, to be passed to {@link #assign} later. */
    default Scalar early(int field, Scalar offer, Position position) {
        return offer;
    }

    /** The code for the first of some values that is not NULL, as a field holds it; there is at least one. */
    static Ir firstFitted(Field field, List<Scalar> options, boolean mayBeNull, Context context, Position position) {
        List<Ir> words = new ArrayList<>();
        for (Scalar option : options)
            words.add(Conversions.assign(option, field.type(), context.truncatesStrings(), position)
                    .ir());
        if (options.getLast().nullable() && !mayBeNull) words.add(Ir.call(Operators.class, "noValue"));
        return Conversions.firstDefined(words);
    }

    static PlanError noRule(Field field, String path, Position position) {
        return position.error("the output field '" + field.name() + "' has no rule and no default; add " + path
                + field.name() + " :: ...");
    }

    /** The offers that can be reached, then the field's default. */
    static List<Scalar> withDefault(Field field, List<Scalar> offers, Position position) {
        List<Scalar> reached = new ArrayList<>();
        for (Scalar offer : offers) {
            reached.add(offer);
            if (!offer.nullable()) return reached;
        }
        Scalar given = Structures.defaultOf(field, position);
        if (given != null) reached.add(given);
        return reached;
    }
}
