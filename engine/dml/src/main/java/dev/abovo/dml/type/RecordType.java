package dev.abovo.dml.type;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import dev.abovo.memory.Word;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A record format: fields in the order of their bytes or, in a union, all over the same bytes. */
public final class RecordType implements DmlType {
    public static final RecordType EMPTY = new RecordType(List.of());

    /** A field with no storage, whose value follows from the others. */
    public record Computed(String name, FieldType type, Formula formula) {
        @Override
        public String toString() {
            return type + " " + name + "() = " + formula + ";";
        }
    }

    private final List<Field> fields;
    private final List<Computed> computed;
    private final Map<String, Integer> indexes = new LinkedHashMap<>();
    private final boolean union;
    private final boolean suitsLines;
    private final boolean holdsNewline;
    private final boolean lines;
    private final int depth;
    private final long declaredFields;

    public RecordType(List<Field> fields) {
        this(fields, List.of());
    }

    public RecordType(List<Field> fields, List<Computed> computed) {
        this(fields, computed, false, true);
    }

    private RecordType(List<Field> fields, List<Computed> computed, boolean union, boolean mayBeLines) {
        this.fields = List.copyOf(fields);
        this.computed = List.copyOf(computed);
        this.union = union;
        boolean text = true;
        boolean newline = false;
        int deepest = 0;
        long declared = 0;
        for (Field field : fields) {
            indexes.put(field.name(), indexes.size());
            text &= field.type().suitsLines();
            newline |= field.type().holdsNewline();
            deepest = Math.max(deepest, field.type().depth());
            declared += field.type().declaredFields();
        }
        suitsLines = text;
        depth = deepest + 1;
        declaredFields = declared;
        lines = mayBeLines && text && !fields.isEmpty() && endsAtItsOnlyNewline();
        holdsNewline = newline || lines;
    }

    /** Members of fixed width over the same bytes. */
    public static RecordType union(List<Field> members) {
        return new RecordType(members, List.of(), true, false);
    }

    /** The format of a flow of plain lines. */
    public static RecordType ofLines(String name) {
        return new RecordType(List.of(new Field(
                name,
                new FieldType(Kind.STRING, FieldType.VARIABLE, "\n", FieldType.ANY_SCALE, Set.of(), null, null))));
    }

    /** The same fields, allowed to hold line ends. */
    public RecordType multiline() {
        return new RecordType(fields, computed, union, false);
    }

    /** Whichever fields are present, a line end can come only after the last of them. */
    private boolean endsAtItsOnlyNewline() {
        for (int i = 0; i < size() - 1; i++) {
            if (!field(i).type().holdsNewline()) continue;
            Condition condition = field(i).condition();
            if (condition == null || !endsInNewline(field(i).type())) return false;
            Predicate<@Nullable Condition> excluded = condition.excluded();
            for (Field later : fields.subList(i + 1, size())) {
                if (!excluded.test(later.condition())) return false;
            }
        }
        return endsInNewline(fields.getLast().type()) || isNewline(fields.getLast());
    }

    private static boolean endsInNewline(FieldType type) {
        return type.kind() == Kind.RECORD
                ? type.members().lines
                : type.delimiter().equals("\n");
    }

    private static boolean isNewline(Field field) {
        Literal given = field.defaultValue();
        return field.type().kind() == Kind.STRING
                && field.type().width() == 1
                && field.condition() == null
                && (given == null
                        ? field.name().equals("newline")
                        : given.text().equals("\n"));
    }

    public List<Field> fields() {
        return fields;
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public int size() {
        return fields.size();
    }

    /** The field's number, or -1. */
    public int indexOf(String name) {
        return indexes.getOrDefault(name, -1);
    }

    public int indexOf(String name, Position position) {
        int index = indexOf(name);
        if (index < 0) throw position.error(Spelling.unknown("field", name, indexes.keySet()));
        return index;
    }

    public List<Computed> computed() {
        return computed;
    }

    public @Nullable Computed computed(String name) {
        for (Computed field : computed) {
            if (field.name().equals(name)) return field;
        }
        return null;
    }

    /** How the value of each field is held. */
    public Word[] words() {
        Word[] words = new Word[size()];
        for (int i = 0; i < words.length; i++) words[i] = field(i).type().kind().word();
        return words;
    }

    public boolean isUnion() {
        return union;
    }

    /** Whether the presence or size of some field follows from others. */
    public boolean hasDependentFields() {
        for (Field field : fields) {
            if (field.isDependent()) return true;
        }
        return false;
    }

    /** Whether every field is a scalar that is always there, and whose size depends on no other. */
    public boolean isFlat() {
        return depth == 1 && !hasDependentFields();
    }

    /** The bytes that it takes as a subrecord, or {@link FieldType#VARIABLE}. */
    public int width() {
        long width = 0;
        for (Field field : fields) {
            if (!field.type().isFixed() || field.condition() != null || !field.isStorable()) return FieldType.VARIABLE;
            width = union
                    ? Math.max(width, field.type().width())
                    : width + field.type().width();
        }
        return (int) Math.min(width, Integer.MAX_VALUE);
    }

    int depth() {
        return depth;
    }

    long declaredFields() {
        return declaredFields;
    }

    boolean suitsLines() {
        return suitsLines;
    }

    boolean holdsNewline() {
        return holdsNewline;
    }

    /** Whether each record is one line of text. */
    public boolean isLines() {
        return lines;
    }

    /** Whether this field is the fixed one-byte field that ends each line. */
    public boolean isLineEnd(int index) {
        return lines && index == size() - 1 && isNewline(field(index));
    }

    /** Whether the line ends with this field, in the records that have it. */
    public boolean endsLine(int index) {
        return lines && (index == size() - 1 || field(index).type().holdsNewline());
    }

    /** Whether records of one format are, byte for byte and field for field, records of the other. */
    public boolean sameAs(RecordType other) {
        if (size() != other.size() || lines != other.lines || union != other.union) return false;
        for (int i = 0; i < size(); i++) {
            Field mine = field(i);
            Field theirs = other.field(i);
            if (!mine.name().equals(theirs.name())
                    || !mine.type().storesLike(theirs.type())
                    || !mine.type().delimiter().equals(theirs.type().delimiter())
                    || !String.valueOf(mine.condition()).equals(String.valueOf(theirs.condition()))
                    || !mine.marksNullLike(theirs)) return false;
        }
        return computed.toString().equals(other.computed.toString());
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" ", union ? "union " : "record ", " end");
        TypeSpelling.list(fields, text);
        for (Computed field : computed) text.add(field.toString());
        return text.toString();
    }
}
