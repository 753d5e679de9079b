package dev.abovo.components.validate;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.Validity;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;
import java.util.stream.IntStream;

/** Passes the records whose fields are all valid for their types, and rejects the rest. */
public final class ValidateRecords implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("validate-records", Inputs.ONE, Node.Role.CHECKS, "select", "reject-threshold");
    }

    private static boolean canBeInvalid(FieldType type) {
        return type.kind() != Kind.STRING || type.charset() != null || Validity.limitsLength(type);
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", definition.input());
        Threshold threshold = definition.rejects(definition.inputs());
        Routine select = definition.select();
        RecordType format = definition.input().format();
        int[] checked = IntStream.range(0, format.size())
                .filter(field -> canBeInvalid(format.field(field).type()))
                .toArray();
        return wiring -> new Operator() {
            private final Evaluator evaluator = new Evaluator(wiring, definition.compiler(), threshold);
            private final Port out = wiring.port("out");

            @Override
            public Demand demand(int input) {
                Demand demand = evaluator.demand("reject", select).add(out.demand());
                for (int field : checked) demand.add(field);
                return demand;
            }

            @Override
            public Turns turns() {
                return evaluator.turns(Turns.PASS_ON);
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                Rejects rejects = evaluator.begin(worker, batch);
                Subset rows = rejects.filter(select, Subset.all(batch), false);
                for (int column : checked) {
                    Field field = format.field(column);
                    rejects.note(rows, Validity.check(rows.batch(), field, column));
                    if (Validity.limitsLength(field.type()))
                        rejects.note(rows, Validity.checkLength(rows.batch(), field, column));
                }
                rejects.judge(true);
                out.push(worker, rejects.survivors(rows).batch());
                rejects.finish();
            }
        };
    }
}
