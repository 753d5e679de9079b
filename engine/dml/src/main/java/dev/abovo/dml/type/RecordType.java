package dev.abovo.dml.type;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/** A record format: fields in the order of their bytes. */
public final class RecordType implements DmlType {
    public static final RecordType EMPTY = new RecordType(List.of());

    private final List<Field> fields;
    private final Map<String, Integer> indexes = new LinkedHashMap<>();
    private final boolean lines;

    public RecordType(List<Field> fields) {
        this(fields, true);
    }

    private RecordType(List<Field> fields, boolean mayBeLines) {
        this.fields = List.copyOf(fields);
        boolean text = mayBeLines;
        for (Field field : fields) {
            indexes.put(field.name(), indexes.size());
            text &= !field.type().isBinary();
        }
        int newlines = 0;
        for (Field field : fields) {
            if (field.type().delimiter().contains("\n")) newlines++;
        }
        lines = text
                && !fields.isEmpty()
                && (newlines == 1
                        ? fields.getLast().type().delimiter().equals("\n")
                        : newlines == 0 && isNewline(fields.getLast()));
    }

    /** The format of a flow of plain lines. */
    public static RecordType ofLines(String name) {
        return new RecordType(List.of(new Field(
                name,
                new FieldType(Kind.STRING, FieldType.VARIABLE, "\n", FieldType.ANY_SCALE, Set.of(), null, null))));
    }

    /** The same fields, allowed to hold line ends. */
    public RecordType multiline() {
        return new RecordType(fields, false);
    }

    private static boolean isNewline(Field field) {
        Literal given = field.defaultValue();
        return field.type().kind() == Kind.STRING
                && field.type().width() == 1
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

    /** Whether each record is one line of text. */
    public boolean isLines() {
        return lines;
    }

    /** Whether this field is the fixed one-byte field that ends each line. */
    public boolean isLineEnd(int index) {
        return lines && index == size() - 1 && !field(index).type().isDelimited();
    }

    /** Whether records of one format are, byte for byte and field for field, records of the other. */
    public boolean sameAs(RecordType other) {
        if (size() != other.size() || lines != other.lines) return false;
        for (int i = 0; i < size(); i++) {
            Field mine = field(i);
            Field theirs = other.field(i);
            if (!mine.name().equals(theirs.name())
                    || !mine.type().storesLike(theirs.type())
                    || !mine.type().delimiter().equals(theirs.type().delimiter())
                    || !mine.marksNullLike(theirs)) return false;
        }
        return true;
    }

    @Override
    public String toString() {
        StringJoiner text = new StringJoiner(" ", "record ", " end");
        for (Field field : fields) text.add(field.toString());
        return text.toString();
    }
}
