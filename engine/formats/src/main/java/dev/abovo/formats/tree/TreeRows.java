package dev.abovo.formats.tree;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Nested;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Names;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.TextRows;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns trees into the rows of a batch. Not thread-safe. */
public final class TreeRows {
    private final RecordCodec codec;
    private final Scratch scratch;
    private final TextRows rows;
    private final Rules rules;
    private final IdentityHashMap<RecordType, Map<String, Integer>> known = new IdentityHashMap<>();
    private final IdentityHashMap<FieldType, Codec> codecs = new IdentityHashMap<>();

    /**
     * How names and absent values are taken.
     *
     * @param closed whether a name that no field has is an error, as it must be if the fields came from a sample
     * @param xml whether a vector shows only as a repeated name, and NULL as nothing or blanks
     */
    public record Rules(boolean closed, boolean xml) {}

    public TreeRows(RecordCodec codec, Scratch scratch, int room, Rules rules) {
        this.codec = codec;
        this.scratch = scratch;
        this.rules = rules;
        rows = new TextRows(codec, scratch, room);
    }

    public TextRows rows() {
        return rows;
    }

    public RecordParser.Parsed parsed(long firstOrigin, BatchReader.Piece piece) {
        BitSet all = new BitSet();
        all.set(0, codec.fieldCount());
        return rows.parsed(firstOrigin, all, _ -> true, new ArrayList<>(), piece);
    }

    /** The field that a name stands for, or -1. */
    public int field(RecordType format, String name) {
        int field = known.computeIfAbsent(format, _ -> new HashMap<>()).computeIfAbsent(name, _ -> {
            int exact = format.indexOf(new Names().next(name));
            return exact >= 0 ? exact : Math.max(-1, Names.find(Names.of(format), name));
        });
        return field;
    }

    /** Fills the current row. Throws {@link RecordError}. */
    public void fill(Map<?, ?> record) {
        RecordType format = codec.type();
        @Nullable Object[] members = members(format, record);
        for (int i = 0; i < members.length; i++) {
            Field field = format.field(i);
            try {
                Mem.setWord(rows.column(i), rows.row(), cell(field, members[i]));
            } catch (RecordError error) {
                throw error.in(field.name());
            }
        }
    }

    private @Nullable Object[] members(RecordType format, Map<?, ?> record) {
        @Nullable Object[] members = new Object[format.size()];
        record.forEach((name, value) -> {
            int field = field(format, name.toString());
            if (field < 0 && rules.closed())
                throw new RecordError("'" + name + "' is in none of the first " + TreeTypes.SAMPLE
                        + " records, from which the fields were taken; give a 'format'");
            if (field >= 0 && members[field] != null)
                throw new RecordError("several names stand for the field '"
                        + format.field(field).name() + "'");
            if (field >= 0) members[field] = value;
        });
        return members;
    }

    private long cell(Field field, @Nullable Object tree) {
        FieldType type = field.type();
        if (type.kind().isNested()) {
            long value = value(type, tree);
            return value == Word.NULL
                    ? value
                    : codecs.computeIfAbsent(type, Codec::of).encode(scratch, value);
        }
        String text = text(type, tree);
        return text == null ? Word.NULL : Text.of(scratch, text);
    }

    private @Nullable String text(FieldType type, @Nullable Object tree) {
        boolean string = type.kind() == Kind.STRING;
        return switch (tree) {
            case null -> null;
            case Numeral numeral -> string ? numeral.text() : numeral.asNumber();
            case String text -> string ? text : text.isBlank() ? null : text.strip();
            case MixedText _ ->
                throw new RecordError(
                        "it mixes text with child elements, which no field can hold; escape the markup, or put it in CDATA");
            case Map<?, ?> element when element.get("text") instanceof MixedText mixed -> text(type, mixed);
            case Map<?, ?> element
            when rules.xml() && !rules.closed() && element.get("text") instanceof String text -> text(type, text);
            default ->
                throw new RecordError("expected a " + type.kind() + ", but found "
                        + (tree instanceof List ? "several values" : "a record") + "; give a 'format' that says so");
        };
    }

    private long value(FieldType type, @Nullable Object tree) {
        if (type.kind() == Kind.VECTOR) return vector(type.items(), tree);
        if (type.kind() == Kind.RECORD) return tree == null ? Word.NULL : record(type.members(), tree);
        String text = text(type, tree);
        if (text == null) return Word.NULL;
        if (type.kind() == Kind.REAL) return TextRows.real(text);
        return codecs.computeIfAbsent(type, _ -> Codec.of(TextRows.spelling(type)))
                .parse(scratch, Text.of(scratch, text));
    }

    private long vector(FieldType item, @Nullable Object tree) {
        if (tree == null && !rules.xml()) return Word.NULL;
        List<?> items = tree instanceof List<?> list ? list : tree == null ? List.of() : List.of(tree);
        long words = scratch.column(items.size());
        for (int i = 0; i < items.size(); i++) {
            Object each = items.get(i);
            if (rules.xml() && item.kind() == Kind.VECTOR)
                each = each instanceof Map<?, ?> element ? element.get("item") : null;
            Mem.setWord(words, i, value(item, each));
        }
        return Nested.vector(scratch, item.kind().word(), words, items.size());
    }

    private long record(RecordType format, Object tree) {
        if (!(tree instanceof Map) && !(rules.xml() && tree instanceof String))
            throw new RecordError("expected a record, but found a single value or a list");
        @Nullable
        Object[] members = members(
                format,
                tree instanceof Map<?, ?> map ? map : tree.toString().isBlank() ? Map.of() : Map.of("text", tree));
        long words = Columns.filled(scratch, Word.NULL, format.size());
        for (int i = 0; i < members.length; i++) {
            Field field = format.field(i);
            Literal otherwise = format.isUnion() ? null : field.defaultValue();
            if (members[i] == null && otherwise != null) members[i] = new String(otherwise.bytes(), UTF_8);
            if (members[i] == null && format.isLineEnd(i)) members[i] = "\n";
            Mem.setWord(words, i, format.isUnion() && members[i] == null ? Word.NULL : value(field.type(), members[i]));
            if (format.isUnion() && members[i] != null) break;
        }
        return Nested.record(scratch, format.words(), words);
    }
}
