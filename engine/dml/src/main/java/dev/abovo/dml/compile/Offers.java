package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Codec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rules of one function offer for its result, and how that becomes the fields of a record. */
final class Offers {
    /**
     * One rule's offer. A rule among the statements has made its offer already.
     *
     * @param path the names from the record at hand down to the field; empty for the whole of it
     */
    record Offer(List<String> path, int priority, boolean wildcard, Scalar value, Position position) {
        Offer with(List<String> newPath, Scalar newValue) {
            return new Offer(newPath, priority, wildcard, newValue, position);
        }
    }

    private final Context context;

    /** The code that runs before any field is assigned. */
    private final List<Ir> steps;

    Offers(Context context, List<Ir> steps) {
        this.context = context;
        this.steps = steps;
    }

    /** Explicit rules by priority, and then wildcards by theirs. */
    static List<Offer> ordered(List<Offer> some) {
        List<Offer> sorted = new ArrayList<>(some);
        sorted.sort((a, b) -> a.wildcard() != b.wildcard()
                ? Boolean.compare(a.wildcard(), b.wildcard())
                : Integer.compare(a.priority(), b.priority()));
        return sorted;
    }

    /** An offer for each field of a record that is offered whole, and that the target, if it is known, has too. */
    List<Offer> spread(Offer whole, Value record, @Nullable RecordType target) {
        Value.Fields source = Structures.fieldsOnce(record, steps);
        if (source == null && record instanceof Scalar nothing && nothing.kind() == Kind.NULL)
            return spreadNothing(whole, nothing, target);
        if (source == null) throw whole.position().error("this rule takes a whole record, such as in.*");
        List<Offer> offers = new ArrayList<>();
        for (Field field : (target == null ? source.type() : target).fields()) {
            int index = source.type().indexOf(field.name());
            RecordType.Computed computed = source.type().computed(field.name());
            if (index < 0 && computed == null) continue;
            List<String> path = new ArrayList<>(whole.path());
            path.add(field.name());
            Scalar value = computed == null
                    ? source.field().apply(index)
                    : ExpressionCompiler.computed(context, source, computed);
            offers.add(new Offer(path, whole.priority(), true, value, whole.position()));
        }
        return offers;
    }

    /** NULL, an error or {@code allocate()} in place of a record. */
    private List<Offer> spreadNothing(Offer whole, Scalar nothing, @Nullable RecordType target) {
        return target == null
                ? List.of()
                : spread(whole, Conversions.toKind(nothing, FieldType.of(target), whole.position()), target);
    }

    /** The offers for each field, with that field's name taken off their paths. */
    static Map<String, List<Offer>> byField(List<Offer> offers) {
        Map<String, List<Offer>> byField = new LinkedHashMap<>();
        for (Offer offer : offers)
            byField.computeIfAbsent(offer.path().getFirst(), _ -> new ArrayList<>())
                    .add(offer.with(offer.path().subList(1, offer.path().size()), offer.value()));
        return byField;
    }

    /** The values to try in turn for something of a type, if that is known. Rules for its members make one record. */
    List<Scalar> options(List<Offer> offers, @Nullable FieldType type, String name) {
        List<Scalar> options = new ArrayList<>();
        if (offers.stream().allMatch(offer -> offer.path().isEmpty())) {
            for (Offer offer : ordered(offers)) options.add(offer.value());
            return options;
        }
        List<Offer> members = new ArrayList<>();
        for (Offer offer : offers)
            members.addAll(
                    offer.path().isEmpty()
                            ? spread(offer, offer.value(), type == null ? null : type.members())
                            : List.of(offer));
        Position position = offers.getFirst().position();
        return List.of(type == null ? inferred(members, name, position) : record(members, type, name, position));
    }

    private Scalar inferred(List<Offer> offers, String name, Position position) {
        List<String> names = new ArrayList<>();
        List<Scalar> values = new ArrayList<>();
        byField(offers).forEach((field, own) -> {
            names.add(field);
            values.add(Conversions.firstDefined(options(own, null, name + "." + field), position));
        });
        return Structures.record(names, values);
    }

    private Scalar record(List<Offer> offers, FieldType type, String name, Position position) {
        RecordType record = type.members();
        boolean explicit = offers.stream().anyMatch(offer -> !offer.wildcard());
        Map<String, List<Offer>> byField = byField(
                record.isUnion() && explicit
                        ? offers.stream().filter(offer -> !offer.wildcard()).toList()
                        : offers);
        List<Ir> members = new ArrayList<>();
        for (Field field : record.fields()) {
            List<Scalar> offered =
                    options(byField.getOrDefault(field.name(), List.of()), field.type(), name + "." + field.name());
            List<Scalar> options = record.isUnion() ? offered : FieldAssigner.withDefault(field, offered, position);
            boolean mayBeNull = field.nullable() || record.isUnion();
            if (options.isEmpty() && record.isLineEnd(members.size()))
                options = List.of(RecordAssigner.lineEnd(position));
            if (options.isEmpty() && !mayBeNull) throw FieldAssigner.noRule(field, name + ".", position);
            members.add(
                    options.isEmpty()
                            ? Ir.NULL
                            : FieldAssigner.firstFitted(field, options, mayBeNull, context, position));
        }
        Scalar built = Structures.build(type, members);
        return record.isUnion() ? built.map(type, word -> Ir.call(Codec.of(type), "fit", word)) : built;
    }
}
