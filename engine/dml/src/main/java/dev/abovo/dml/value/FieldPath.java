package dev.abovo.dml.value;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A field of a record, or a member of its subrecords at any depth, whose columns are made without the other members'. */
public final class FieldPath {
    private final @Nullable FieldPath parent;
    private final int index;
    private final FieldCodec codec;

    private FieldPath(@Nullable FieldPath parent, int index, FieldCodec codec) {
        this.parent = parent;
        this.index = index;
        this.codec = codec;
    }

    public static FieldPath of(RecordType record, int field) {
        return new FieldPath(null, field, new FieldCodec(record, field));
    }

    /** For a name such as {@code address.city}. */
    public static FieldPath of(RecordType record, String dotted, Position position) {
        String[] names = dotted.split("\\.", -1);
        FieldPath path = of(record, record.indexOf(names[0], position));
        for (int i = 1; i < names.length; i++) {
            RecordType members = path.field().type().record();
            if (members == null)
                throw position.error("'" + path + "' is not a record, and has no field '" + names[i] + "'");
            path = path.member(members.indexOf(names[i], position));
        }
        return path;
    }

    /** The member at a dotted path, as {@link #members} gives it. */
    public FieldPath within(String members) {
        FieldPath path = this;
        for (String name : members.isEmpty() ? new String[0] : members.split("\\.", -1))
            path = path.member(path.field().type().members().indexOf(name));
        return path;
    }

    /** The dotted path below the top-level field. */
    public String members() {
        return parent == null ? "" : parent.parent == null ? field().name() : parent.members() + "." + field().name();
    }

    public FieldPath member(int member) {
        return new FieldPath(this, member, subrecord().member(member));
    }

    private SubrecordCodec subrecord() {
        return (SubrecordCodec) codec.codec();
    }

    public boolean isTopLevel() {
        return parent == null;
    }

    /** The batch's column that holds it. */
    public int column() {
        return parent == null ? index : parent.column();
    }

    public FieldCodec codec() {
        return codec;
    }

    public Field field() {
        return codec.field();
    }

    /** Whether it, or a subrecord that holds it, can be NULL. */
    public boolean isNullable() {
        return field().nullable() || (parent != null && parent.isNullable());
    }

    /** The stored column. In {@code splits}, empty at first, paths share what they find out about a batch's subrecords. */
    public long stored(Batch batch, Map<String, Long> splits) {
        if (parent == null) return batch.stored(index);
        Long split = splits.get(parent.toString());
        if (split == null) {
            split = parent.subrecord().split(batch.scratch(), parent.stored(batch, splits), batch.size());
            splits.put(parent.toString(), split);
        }
        return parent.subrecord().stored(batch.scratch(), split, batch.size(), index);
    }

    public long values(Batch batch, Map<String, Long> splits) {
        return parent == null
                ? batch.values(index)
                : codec.decodeAll(batch.scratch(), stored(batch, splits), batch.size());
    }

    public boolean isNull(Batch batch, int row) {
        if (parent == null) return Mem.word(batch.values(index), row) == Word.NULL;
        return Mem.word(codec.decodeAll(batch.scratch(), storedRow(batch, row), 1), 0) == Word.NULL;
    }

    /** One row's value, quoted for a message. */
    public String show(Batch batch, int row) {
        Scratch scratch = batch.scratch();
        long stored = storedRow(batch, row);
        FieldType type = field().type();
        long value = type.isPlainText() ? Word.BAD : Mem.word(codec.decodeAll(scratch, stored, 1), 0);
        if (value == Word.BAD || value == Word.NULL)
            return Quoting.quote(value == Word.NULL ? value : Mem.word(stored, 0));
        return type.kind() == Kind.REAL
                ? Double.toString(Reals.value(value))
                : Quoting.quote(Codec.of(type.asText()).encode(scratch, value));
    }

    /** The stored column of just one row. */
    private long storedRow(Batch batch, int row) {
        if (parent == null) return batch.stored(index) + 8L * row;
        SubrecordCodec subrecord = parent.subrecord();
        return subrecord.stored(
                batch.scratch(), subrecord.split(batch.scratch(), parent.storedRow(batch, row), 1), 1, index);
    }

    @Override
    public String toString() {
        return parent == null ? field().name() : parent + "." + field().name();
    }
}
