package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.RecordWalker;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Assigns the fields of an output record. A field that is copied to one stored alike keeps its bytes, unchecked. */
final class RecordAssigner implements FieldAssigner {
    /** Marks an offer that is already the field's stored bytes. Only this very instance says so. */
    private static final FieldType STORED =
            new FieldType(Kind.STRING, FieldType.VARIABLE, "", FieldType.ANY_SCALE, Set.of(), null, null);

    private final Context context;
    private final RecordType record;
    private final List<Transform.Source> sources = new ArrayList<>();

    /** Checks the fields that depend on others against those, which it keeps in {@link #frame}. */
    private final @Nullable RecordWalker walker;

    private final Ir.Variable frame = new Ir.Variable();

    RecordAssigner(Context context, RecordType record) {
        this.context = context;
        this.record = record;
        walker = record.hasDependentFields() ? new RecordWalker(record) : null;
    }

    /** The code that comes before any field's. */
    Ir prologue() {
        return walker == null ? Ir.NOTHING : frame.set(Ir.call(walker, "newFrame"));
    }

    static Scalar lineEnd(Position position) {
        return Conversions.literal(new Literal(Kind.STRING, "\n"), position);
    }

    List<Transform.Source> sources() {
        return sources;
    }

    @Override
    public Scalar early(int index, Scalar offer, Position position) {
        Ir code = stored(offer, new FieldCodec(record, index), position);
        return new Scalar(STORED, Ir.sequence(context.place(record.field(index).name()), code), true);
    }

    @Override
    public Ir assign(int index, List<Scalar> offers, Position position) {
        Field field = record.field(index);
        FieldCodec codec = new FieldCodec(record, index);
        List<Scalar> options = FieldAssigner.withDefault(field, offers, position);
        if (record.isLineEnd(index) && (options.isEmpty() || options.getLast().nullable()))
            options.add(lineEnd(position));
        if (options.isEmpty() && !field.nullable()) throw FieldAssigner.noRule(field, "out.", position);
        boolean entangled = walker != null && walker.isEntangled(index);
        InputField source = options.size() == 1 ? options.getFirst().field() : null;
        if (source != null
                && !entangled
                && source.path().isTopLevel()
                && !source.optional()
                && keepsBytes(options.getFirst(), field)
                && codec.admitsAllOf(source.codec())
                && field.marksNullLike(source.codec().field())) {
            sources.add(new Transform.Source(source, true));
            return Ir.NOTHING;
        }
        boolean asBytes = entangled || field.type().kind().isNested();
        for (Scalar option : options) asBytes |= keepsBytes(option, field);
        sources.add(new Transform.Source(null, asBytes));
        List<Ir> words = new ArrayList<>();
        for (Scalar option : options)
            words.add(
                    asBytes
                            ? stored(option, codec, position)
                            : fitted(option, field, position).ir());
        boolean mayBeNull = options.isEmpty() || options.getLast().nullable();
        if (mayBeNull && !field.nullable()) words.add(Ir.call(Operators.class, "noValue"));
        if (mayBeNull && field.nullable()) words.add(asBytes ? Ir.call(codec, "storedNull") : Ir.NULL);
        Scalar value = new Scalar(field.type(), Conversions.firstDefined(words), mayBeNull && field.nullable());
        if (!asBytes && codec.checksValues())
            value = value.map(field.type(), word -> Ir.call(codec, "admitValue", word));
        Ir code = walker != null && entangled ? settled(walker, index, value.ir()) : value.ir();
        return Ir.sequence(
                context.place(field.name()),
                Slot.output(index, asBytes ? Word.TEXT : field.type().kind().word(), code));
    }

    /** The rules of a field that the earlier ones leave out are not run. */
    private Ir settled(RecordWalker fields, int index, Ir stored) {
        return Ir.ifEqual(
                Ir.call(fields, "calledFor", frame.get(), Ir.constant(index)),
                Ir.TRUE,
                Ir.call(fields, "settle", frame.get(), Ir.constant(index), stored),
                Ir.NULL);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean keepsBytes(Scalar value, Field target) {
        Scalar.Choice choice = value.choice();
        if (choice == null)
            return value.type() == STORED
                    || (value.field() != null && value.type().storesLike(target.type()));
        for (Scalar option : choice.options()) {
            if (keepsBytes(option, target)) return true;
        }
        return false;
    }

    private Scalar fitted(Scalar value, Field field, Position position) {
        try {
            return Conversions.assign(value, field.type(), context.truncatesStrings(), position);
        } catch (PlanError error) {
            throw new PlanError(error.getMessage() + " (in the rule for '" + field.name() + "')");
        }
    }

    /** The bytes that the value has in the field, or NULL if it is NULL. */
    @SuppressWarnings("ReferenceEquality")
    private Ir stored(Scalar value, FieldCodec codec, Position position) {
        if (value.type() == STORED) return value.ir();
        Scalar.Choice choice = value.choice();
        InputField source = value.field();
        if (!keepsBytes(value, codec.field())) {
            return fitted(value, codec.field(), position)
                    .map(STORED, word -> Ir.call(codec, "admit", Ir.call(codec.codec(), "encode", word)))
                    .ir();
        }
        if (choice != null) {
            List<Ir> words = new ArrayList<>();
            for (Scalar option : choice.options()) words.add(stored(option, codec, position));
            return choice.pick().apply(words);
        }
        Ir bytes = requireNonNull(source).stored();
        if (source.codec().field().nullMarker() != null)
            bytes = Ir.ifEqual(source.unchecked(), Ir.NULL, Ir.NULL, bytes);
        return codec.admitsAllOf(source.codec())
                ? bytes
                : new Scalar(STORED, bytes, value.nullable())
                        .map(STORED, word -> Ir.call(codec, "admit", word))
                        .ir();
    }
}
