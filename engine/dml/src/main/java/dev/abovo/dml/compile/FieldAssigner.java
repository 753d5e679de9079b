package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Literal;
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

    /** The offers that can be reached, then the field's default. */
    static List<Scalar> withDefault(Field field, List<Scalar> offers, Position position) {
        List<Scalar> reached = new ArrayList<>();
        for (Scalar offer : offers) {
            reached.add(offer);
            if (!offer.nullable()) return reached;
        }
        Literal given = field.defaultValue();
        if (given != null) reached.add(Conversions.literal(given, position));
        return reached;
    }
}
