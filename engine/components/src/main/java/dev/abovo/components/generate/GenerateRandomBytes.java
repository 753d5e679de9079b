package dev.abovo.components.generate;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.PinnedText;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Makes records that are framed as their format says, and whose fields hold any bytes. */
public final class GenerateRandomBytes implements Component {
    private static final PinnedText LINE_END = new PinnedText(new byte[] {'\n'});

    @Override
    public Declaration declaration() {
        return new Declaration("generate-random-bytes", Inputs.NONE, Node.Role.READS, "records", "format", "seed");
    }

    @Override
    public Blueprint plan(Definition definition) {
        return Counting.plan(definition, format -> {
            if (!format.isFlat()
                    || format.fields().stream().anyMatch(field -> field.type().size() != null))
                throw definition
                        .required("format")
                        .position()
                        .error(
                                "random bytes suit only plain fields with a width or a delimiter; give such a format, and redefine-format after it");
            Dice dice = Dice.of(definition);
            List<Draw> draws = new ArrayList<>();
            for (int field = 0; field < format.size(); field++) draws.add(draw(format, field, dice.fork(field)));
            return (_, indexes, first, shape) -> {
                ColumnBatch batch = Draw.emptyBatch(shape, indexes.batch());
                for (int field = 0; field < draws.size(); field++)
                    batch.withStored(field, draws.get(field).column(batch.scratch(), first, batch.size()));
                return indexes.with(batch);
            };
        });
    }

    private static Draw draw(RecordType format, int field, Dice dice) {
        if (format.isLineEnd(field)) return (_, _) -> LINE_END.text();
        FieldType type = format.field(field).type();
        int values = type.has(Trait.CHARACTERS) ? 128 : 256;
        byte[] alphabet = new byte[values];
        for (int i = 0; i < values; i++) alphabet[i] = (byte) i;
        byte[] safe =
                format.isLines() || type.isDelimited() ? Dice.alphabet(type, IntStream.range(0, values)) : alphabet;
        return (scratch, index) -> dice.text(
                scratch,
                index,
                type.isDelimited() ? (int) dice.between(~index, 1, Dice.LONGEST_TEXT) : type.width(),
                safe);
    }
}
