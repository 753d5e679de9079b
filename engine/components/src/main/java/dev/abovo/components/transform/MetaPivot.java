package dev.abovo.components.transform;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a record for each field outside the key, with the field's name and its value as text. */
public final class MetaPivot implements Component {
    /**
     * @param texts turns the pivoted fields into strings
     * @param assignment makes the output from a name with its value, and the input record
     */
    private record Rules(
            @Nullable Routine select, RecordCodec strings, Transform texts, RecordCodec pairs, Transform assignment) {}

    @Override
    public Declaration declaration() {
        return new Declaration(
                "meta-pivot",
                Inputs.ONE,
                Node.Role.STREAMS,
                "key",
                "format",
                "name-field",
                "value-field",
                "select",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordType in = definition.input().format();
        RecordType out = definition.format(definition.required("format"));
        definition.port("out", definition.input().reformatted(out));
        Threshold threshold = definition.rejects(definition.inputs());
        Demand key = definition.key("key").demand();
        List<Field> pivoted = new ArrayList<>();
        for (int field = 0; field < in.size(); field++) {
            if (!key.has(field) && !in.isLineEnd(field))
                pivoted.add(text(in.field(field).name()));
        }
        if (pivoted.isEmpty()) throw definition.required("key").position().error("the key leaves no field to pivot");
        RecordType strings = new RecordType(pivoted);
        RecordType pairs = new RecordType(List.of(
                new Field(outputField(definition, out, "name"), FieldType.STRING),
                text(outputField(definition, out, "value"))));
        DmlCompiler compiler = definition.compiler();
        Rules rules = new Rules(
                definition.select(),
                new RecordCodec(strings),
                compiler.assignment(List.of(in), new BitSet(), strings, definition.position()),
                new RecordCodec(pairs),
                compiler.assignment(List.of(pairs, in), new BitSet(), out, definition.position()));
        definition.port(
                "out",
                definition.input().transformed(out, field -> rules.assignment().copyOf(1, field)));
        return wiring -> new Pivoting(wiring.port("out"), new Evaluator(wiring, compiler, threshold), rules);
    }

    private static Field text(String name) {
        return new Field(name, FieldType.STRING, null, true, null);
    }

    private static String outputField(Definition definition, RecordType out, String role) {
        Setting given = definition.optional(role + "-field");
        if (given != null)
            return out.field(out.indexOf(given.text(), given.position())).name();
        if (out.indexOf(role) < 0)
            throw definition
                    .position()
                    .error("the format has no field '" + role + "'; add one, or set " + role + "-field");
        return role;
    }

    private record Pivoting(Port out, Evaluator evaluator, Rules rules) implements Operator {
        @Override
        public Demand demand(int input) {
            return evaluator
                    .demand("reject", rules.select())
                    .add(rules.texts().demand(0, new Demand().add(Batch.RECORD)))
                    .add(rules.assignment().demand(1, out.demand()));
        }

        @Override
        public Turns turns() {
            return evaluator.turns(Turns.PASS_ON);
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Rejects rejects = evaluator.begin(worker, batch);
            Subset rows = rejects.filter(rules.select(), Subset.all(batch), false);
            Subset texts =
                    rejects.survivors(rejects.transform(rules.texts(), rules.strings(), rows, new long[0], null));
            Subset repeated = rejects.survivors(rows)
                    .repeat(
                            eachRowRepeated(texts.batch()),
                            texts.size() * rules.strings().fieldCount());
            Subset records = rejects.transform(
                    rules.assignment(),
                    out.codec(),
                    repeated,
                    List.of(pairs(texts.batch()), repeated.batch()),
                    new long[0]);
            rejects.judge(true);
            out.push(worker, rejects.survivors(records).batch());
            rejects.finish();
        }

        private static long eachRowRepeated(Batch texts) {
            int fields = texts.shape().fieldCount();
            long rows = texts.scratch().column(texts.size() * fields);
            for (int row = 0, at = 0; row < texts.size(); row++) {
                for (int field = 0; field < fields; field++) Mem.setWord(rows, at++, row);
            }
            return rows;
        }

        private Batch pairs(Batch texts) {
            int fields = texts.shape().fieldCount();
            ColumnBatch pairs = new ColumnBatch(rules.pairs(), texts.scratch(), texts.size() * fields, texts.isLast());
            long names = texts.scratch().column(pairs.size());
            long values = texts.scratch().column(pairs.size());
            for (int field = 0; field < fields; field++) {
                long name = Text.of(
                        texts.scratch(), rules.strings().type().field(field).name());
                long column = texts.values(field);
                for (long row = 0; row < texts.size(); row++) {
                    Mem.setWord(names, row * fields + field, name);
                    Mem.setWord(values, row * fields + field, Mem.word(column, row));
                }
            }
            return pairs.withStored(0, names).withStored(1, values);
        }
    }
}
