package dev.abovo.components.generate;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import java.util.BitSet;
import java.util.List;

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
        RecordDraws fields = new RecordDraws(
                format, definition.optional("fields"), Dice.of(definition), planning, definition.position());
        List<Draw> draws = fields.draws();
        RecordType drawn = fields.type();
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
