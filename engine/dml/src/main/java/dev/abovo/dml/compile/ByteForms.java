package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Digests;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.dml.value.Ordering;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.PinnedText;
import java.util.List;

/** The built-in functions that look at a value of any type as it is stored, or spell it. */
final class ByteForms {
    static final List<String> NAMES =
            List.of("size_of", "reinterpret_as", "hash_MD5", "hash_SHA256", "hash_value", "printf");

    private ByteForms() {}

    static Scalar call(String name, List<Value> values, Position position) {
        Builtins.checkCount(
                name,
                values.size(),
                1,
                name.equals("printf") ? Integer.MAX_VALUE : name.equals("hash_value") ? 2 : 1,
                position);
        Scalar first = ExpressionCompiler.scalar(values.getFirst(), position);
        return switch (name) {
            case "printf" -> Printing.compile(first, values.subList(1, values.size()), position);
            case "size_of" -> bytes(first, true).map(FieldType.INTEGER, word -> Ir.call(Digests.class, "size", word));
            case "hash_value" -> hash(first, values.getLast(), values.size() > 1, position);
            default ->
                bytes(first, false)
                        .map(
                                FieldType.BYTES,
                                word -> Ir.call(Digests.class, name.equals("hash_MD5") ? "md5" : "sha256", word));
        };
    }

    private static Scalar hash(Scalar value, Value key, boolean hasKey, Position position) {
        if (hasKey && !(key instanceof Value.Key))
            throw position.error("the second argument of hash_value is a key, such as {id}");
        Ordering ordering = new Ordering(
                value.type(), key instanceof Value.Key(List<Ordering.Part> order) ? order : List.of(), position);
        return value.map(
                FieldType.INTEGER, word -> Conversions.ofLong(Ir.call(Ordering.class, ordering, "hash", word)));
    }

    static Scalar reinterpret(Scalar value, FieldType type) {
        FieldCodec codec = new FieldCodec(new RecordType(List.of(new Field("", type))).multiline(), 0);
        return bytes(value, true).map(type, word -> Ir.call(codec, "reinterpret", word));
    }

    /** The stored bytes of a value, with {@code ended} followed by the delimiter that its type declares. */
    private static Scalar bytes(Scalar value, boolean ended) {
        FieldType type = value.type();
        InputField field = value.field();
        Scalar stored;
        if (field != null) {
            boolean marked = field.codec().field().nullMarker() != null;
            stored = new Scalar(
                    FieldType.BYTES,
                    marked ? Ir.ifEqual(field.unchecked(), Ir.NULL, Ir.NULL, field.stored()) : field.stored(),
                    value.nullable());
        } else {
            Codec codec = Codec.of(type);
            stored = value.map(
                    FieldType.BYTES,
                    word -> Ir.call(codec, "encode", type.kind().isNested() ? word : Ir.call(codec, "fit", word)));
        }
        if (!ended || type.delimiter().isEmpty()) return stored;
        PinnedText terminator = new PinnedText(type.terminator());
        return stored.map(
                FieldType.BYTES,
                word -> Ir.call(StringFunctions.class, "concat", word, Ir.constant(terminator.text(), terminator)));
    }
}
