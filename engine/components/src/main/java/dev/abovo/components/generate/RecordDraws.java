package dev.abovo.components.generate;

import dev.abovo.components.Setting;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Size;
import dev.abovo.dml.value.Nested;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** How to draw the fields of a record or subrecord, as plain values from which those are then assigned by name. */
final class RecordDraws {
    /** The most items of a vector whose length is free. */
    private static final int MAX_ITEMS = 4;

    private record Drawn(FieldType type, Draw draw) {}

    private final Scratch planning;
    private final List<Field> fields = new ArrayList<>();
    private final Map<String, Draw> draws = new LinkedHashMap<>();
    private final Position position;

    /** @param settings a map from fields to their values, if the plan gives one */
    RecordDraws(RecordType format, @Nullable Setting settings, Dice dice, Scratch planning, Position position) {
        this.planning = planning;
        this.position = position;
        Map<String, Setting> given = settings == null
                ? Map.of()
                : settings.map(format.fields().stream().map(Field::name).toList());
        Set<String> counts = new HashSet<>();
        for (Field field : format.fields()) {
            if (field.type().size() instanceof Size.Computed size) counts.add(countField(size));
        }
        for (int i = 0; i < (format.isUnion() ? 1 : format.size()); i++) {
            Field field = format.field(i);
            Setting own = given.get(field.name());
            boolean isCount = counts.contains(field.name());
            if (own == null && !isCount && (format.isLineEnd(i) || field.defaultValue() != null)) continue;
            Drawn drawn = own == null && isCount
                    ? new Drawn(FieldType.DECIMAL, someItems(dice.fork(i)))
                    : draw(field.type(), own, dice.fork(i));
            fields.add(new Field(field.name(), drawn.type()));
            draws.put(field.name(), drawn.draw());
        }
    }

    RecordType type() {
        return new RecordType(fields);
    }

    List<Draw> draws() {
        return List.copyOf(draws.values());
    }

    private String countField(Size.Computed size) {
        if (size.formula().expression() instanceof Expr.Name name) return name.name();
        throw position.error("a size can be generated only if it is a field's name, not " + size + "; use create-data");
    }

    private static Draw someItems(Dice dice) {
        return (_, index) -> Numbers.whole(dice.between(index, 0, MAX_ITEMS));
    }

    /** A field that gives another's size is drawn twice, and gives the same both times. */
    private Draw count(@Nullable Size size, Dice dice) {
        if (size instanceof Size.Fixed(int count)) return (_, _) -> Numbers.whole(count);
        if (!(size instanceof Size.Computed computed)) return someItems(dice);
        Draw draw = draws.get(countField(computed));
        if (draw == null) throw position.error("the size " + computed + " cannot be generated here; use create-data");
        return draw;
    }

    private Drawn draw(FieldType type, @Nullable Setting given, Dice dice) {
        if (type.kind() == Kind.RECORD)
            return subrecord(new RecordDraws(type.members(), given, dice, planning, position));
        if (type.kind() == Kind.VECTOR)
            return vector(count(type.size(), dice.fork(0)), draw(type.items(), given, dice.fork(1)), dice);
        ValueDraws values = new ValueDraws(type, dice, planning);
        Draw draw = given != null
                ? values.given(given)
                : type.size() == null ? values.any() : values.ofLength(count(type.size(), dice.fork(0)));
        return new Drawn(values.drawnType(), draw);
    }

    private static Drawn subrecord(RecordDraws members) {
        Word[] words = members.type().words();
        List<Draw> each = members.draws();
        return new Drawn(FieldType.of(members.type()), (scratch, index) -> {
            long column = scratch.column(words.length);
            for (int i = 0; i < words.length; i++)
                Mem.setWord(column, i, each.get(i).word(scratch, index));
            return Nested.record(scratch, words, column);
        });
    }

    private static Drawn vector(Draw count, Drawn item, Dice dice) {
        return new Drawn(FieldType.vectorOf(item.type()), (scratch, index) -> {
            int items = count.size(scratch, index);
            return Nested.vector(
                    scratch,
                    item.type().kind().word(),
                    item.draw().column(scratch, dice.bits(index) >>> 32, items),
                    items);
        });
    }
}
