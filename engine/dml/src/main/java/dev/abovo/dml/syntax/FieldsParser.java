package dev.abovo.dml.syntax;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.FormulaCode;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Condition;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Formula;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Size;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Text;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses the fields of one record or union, up to its {@code end}. */
final class FieldsParser {
    static final int MAX_FIELDS = 10_000;
    static final int MAX_NESTED_FIELDS = 100_000;

    private final Tokens tokens;
    private final TypeParser types;
    private final Prefixes prefixes;
    private final boolean union;
    private final List<Field> fields = new ArrayList<>();
    private final List<RecordType.Computed> computed = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private long nestedFields;

    FieldsParser(Tokens tokens, TypeParser types, Prefixes prefixes, boolean union) {
        this.tokens = tokens;
        this.types = types;
        this.prefixes = prefixes;
        this.union = union;
    }

    RecordType parse(Position start) {
        toEnd(null);
        if (fields.isEmpty()) throw start.error("a record needs at least one field");
        RecordType record = union ? RecordType.union(fields) : new RecordType(fields, computed);
        long fixedBytes = 0;
        for (Field field : fields) fixedBytes += Math.max(0, field.type().width());
        if ((union ? record.width() : fixedBytes) > Text.MAX_LENGTH)
            throw start.error("a record takes 256 MiB at most");
        for (RecordType.Computed field : computed) FormulaCode.check(field, record);
        return record;
    }

    private void toEnd(@Nullable Condition condition) {
        while (!tokens.accept("end")) {
            if (tokens.atEnd()) throw tokens.expected("a field or 'end'");
            declaration(condition);
        }
    }

    private void declaration(@Nullable Condition condition) {
        int outer = tokens.enter();
        if (tokens.accept("begin")) {
            toEnd(condition);
            tokens.accept(";");
        } else if (!union && tokens.accept("if")) {
            tokens.expect("(");
            Formula test = types.formula();
            if (tokens.at("=")) throw tokens.position().error("'=' assigns; to compare, write ==");
            tokens.expect(")");
            test.code(fields, DmlCompiler.Wanted.TRUTH);
            declaration(new Condition(condition, test, true));
            if (tokens.accept("else")) declaration(new Condition(condition, test, false));
        } else {
            FieldType type = FieldType.of(types.type(prefixes));
            if (type.size() instanceof Size.Computed(Formula size)) size.code(fields, DmlCompiler.Wanted.INTEGER);
            do {
                field(type, condition);
            } while (tokens.accept(","));
            tokens.expect(";");
        }
        tokens.leave(outer);
    }

    private void field(FieldType type, @Nullable Condition condition) {
        Position position = tokens.position();
        String name = tokens.name("a field name");
        if (!names.add(name)) throw position.error("there are two fields named '" + name + "'");
        if (names.size() > MAX_FIELDS) throw position.error("a record has " + MAX_FIELDS + " fields at most");
        nestedFields += type.declaredFields();
        if (nestedFields > MAX_NESTED_FIELDS)
            throw position.error(
                    "a record has " + MAX_NESTED_FIELDS + " fields at most, counting those of its subrecords");
        if (!union && tokens.accept("(")) {
            tokens.expect(")");
            tokens.expect("=");
            computed.add(new RecordType.Computed(name, type, types.formula()));
            return;
        }
        Field field = withDefault(name, type, condition, position);
        if (union && (!type.isFixed() || !field.isStorable()))
            throw position.error("each member of a union has a fixed width");
        fields.add(field);
    }

    private Field withDefault(String name, FieldType type, @Nullable Condition condition, Position position) {
        if (!tokens.accept("=")) return new Field(name, type, null, condition != null, null, condition);
        if (!tokens.accept("NULL")) return new Field(name, type, types.literal(), condition != null, null, condition);
        if (!tokens.accept("(")) return new Field(name, type, null, true, null, condition);
        if (type.kind().isNested()) throw position.error("a vector or a subrecord cannot have a NULL marker");
        Field field = new Field(name, type, null, true, types.literal(), condition);
        tokens.expect(")");
        try {
            return new FieldCodec(new RecordType(List.of(field)), 0).field();
        } catch (RecordError e) {
            throw position.error("the NULL marker does not suit the field: " + e.describe());
        }
    }
}
