package dev.abovo.dml.value;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.List;

/** The order of values of one type, as a key gives it. NULL is lowest, and trailing blanks do not count. */
public final class Ordering {
    /** A part of a key as written. The path is empty for the value itself. */
    public record Part(List<String> path, boolean descending) {}

    private record Step(int[] members, FieldType type, boolean descending) {}

    private final FieldType type;
    private final List<Step> steps = new ArrayList<>();

    /** With no parts, the whole value counts: records field by field, and vectors item by item. */
    public Ordering(FieldType type, List<Part> key, Position position) {
        this.type = type;
        for (Part part : key.isEmpty() ? List.of(new Part(List.of(), false)) : key) {
            int[] members = new int[part.path().size()];
            FieldType reached = type;
            for (int i = 0; i < members.length; i++) {
                RecordType record = reached.record();
                if (record == null)
                    throw position.error("a " + reached.kind() + " has no field '"
                            + part.path().get(i) + "'");
                members[i] = record.indexOf(part.path().get(i), position);
                reached = record.field(members[i]).type();
            }
            steps.add(new Step(members, reached, part.descending()));
        }
    }

    /** Negative, zero or positive. */
    public long compare(Scratch scratch, long left, long right) {
        for (int i = 0; i < steps.size(); i++) {
            Step step = steps.get(i);
            long order = compare(scratch, step.type(), part(scratch, step, left), part(scratch, step, right));
            if (order != 0) return step.descending() ? -order : order;
        }
        return 0;
    }

    private long part(Scratch scratch, Step step, long whole) {
        long value = Nested.requireValid(type, whole);
        FieldType reached = type;
        for (int i = 0; i < step.members().length && value != Word.NULL; i++) {
            reached = reached.members().field(step.members()[i]).type();
            value = Nested.valid(scratch, reached, value, step.members()[i]);
        }
        return value;
    }

    private static long compare(Scratch scratch, FieldType type, long left, long right) {
        if (left == Word.NULL || right == Word.NULL) return Boolean.compare(left != Word.NULL, right != Word.NULL);
        if (type.kind() == Kind.STRING) return Operators.compareStrings(scratch, left, right);
        if (type.kind() == Kind.REAL) return Reals.compare(scratch, left, right);
        if (!type.kind().isNested()) return Decimals.compare(left, right);
        for (int i = 0; i < Math.min(Nested.count(left), Nested.count(right)); i++) {
            FieldType item = Nested.itemType(type, i);
            long order =
                    compare(scratch, item, Nested.valid(scratch, item, left, i), Nested.valid(scratch, item, right, i));
            if (order != 0) return order;
        }
        return (long) Nested.count(left) - Nested.count(right);
    }

    /** A hash of the key's parts, which is the same for values that compare equal. It never changes. */
    public long hash(Scratch scratch, long value) {
        long hash = 0;
        for (int i = 0; i < steps.size(); i++)
            hash = mix(hash, hash(scratch, steps.get(i).type(), part(scratch, steps.get(i), value)));
        return hash >>> 32;
    }

    private static long hash(Scratch scratch, FieldType type, long value) {
        if (value == Word.NULL || type.kind() == Kind.REAL) return value;
        if (type.kind() == Kind.STRING)
            return Mem.checksum(Text.address(value), Text.trimmedLength(Text.address(value), Text.length(value)));
        if (!type.kind().isNested()) {
            long shortest = Decimals.shortest(scratch, value);
            return Word.isWide(shortest) ? Decimals.show(shortest).hashCode() : shortest;
        }
        long hash = 0;
        for (int i = 0; i < Nested.count(value); i++) {
            FieldType item = Nested.itemType(type, i);
            hash = mix(hash, hash(scratch, item, Nested.valid(scratch, item, value, i)));
        }
        return hash;
    }

    private static long mix(long hash, long more) {
        long product = (hash + more + 1) * 0x9E3779B97F4A7C15L;
        return (product ^ product >>> 29) * 0xBF58476D1CE4E5B9L;
    }
}
