package dev.abovo.dml.value;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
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

    @Override
    public String toString() {
        return parent == null ? field().name() : parent + "." + field().name();
    }
}
