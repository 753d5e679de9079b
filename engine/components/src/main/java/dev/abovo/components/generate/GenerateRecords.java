package dev.abovo.components.generate;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Makes random records that are valid. It draws plain values, and leaves storing them to record assignment. */
public final class GenerateRecords implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "generate-records",
                Inputs.NONE,
                Node.Role.READS,
                "records",
                "format",
                "seed",
                "fields",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        return Counting.plan(definition, format -> {
            try (Grant grant = new Ledger(0).grant(0)) {
                return maker(definition, format, new Scratch(grant, 1024));
            }
        });
    }

    private static Counting.Maker maker(Definition definition, RecordType format, Scratch planning) {
        Setting setting = definition.optional("fields");
        Map<String, Setting> given = setting == null
                ? Map.of()
                : setting.map(format.fields().stream().map(Field::name).toList());
        Dice dice = Dice.of(definition);
        List<Field> fields = new ArrayList<>();
        List<Draw> draws = new ArrayList<>();
        for (int i = 0; i < format.size(); i++) {
            Field field = format.field(i);
            Setting own = given.get(field.name());
            if (own == null && (format.isLineEnd(i) || field.defaultValue() != null)) continue;
            ValueDraws values = new ValueDraws(field.type(), dice.fork(i), planning);
            fields.add(new Field(field.name(), values.drawnType()));
            draws.add(own == null ? values.any() : values.given(own));
        }
        RecordType drawn = new RecordType(fields);
        RecordCodec codec = new RecordCodec(drawn);
        Transform assignment =
                definition.compiler().assignment(List.of(drawn), new BitSet(), format, definition.position());
        return (rejects, indexes, first, shape) -> {
            ColumnBatch batch = Draw.emptyBatch(codec, indexes.batch());
            for (int field = 0; field < draws.size(); field++)
                batch.withValues(field, draws.get(field).column(batch.scratch(), first, batch.size()));
            return rejects.transform(assignment, shape, indexes.with(batch), new long[0], null);
        };
    }
}
