package dev.abovo.components.closure;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Operators;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Tally;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a record for each pair of nodes that a chain of links leads between. */
public final class TransitiveClosure implements Component {

    @Override
    public Declaration declaration() {
        return new Declaration(
                "transitive-closure",
                Inputs.ONE,
                Node.Role.HOLDS,
                "from",
                "to",
                "format",
                "select",
                "reject-threshold");
    }

    @Override
    public boolean changesLayout() {
        return true;
    }

    @Override
    public Blueprint plan(Definition definition) {
        Flow input = definition.input();
        RecordType format = definition.format();
        boolean fixed = input.order() == Flow.Order.FIXED;
        definition.port(
                "out",
                Flow.of(format)
                        .withOrder(fixed ? Flow.Order.FIXED : Flow.Order.FREE)
                        .withBytes(input.bytes()));
        Threshold threshold = definition.rejects(definition.inputs());
        Key from = end(definition, "from");
        Key to = end(definition, "to").matching(from, definition.required("to").position());
        if (fieldOf(from) == fieldOf(to))
            throw definition.required("to").position().error("'from' and 'to' must be different fields");
        RecordType pair = new RecordType(Stream.of(from, to)
                        .map(end -> input.format().field(fieldOf(end)))
                        .map(field -> new Field(field.name(), field.type()))
                        .toList())
                .multiline();
        Transform assignment =
                definition.compiler().assignment(List.of(pair), new BitSet(), format, definition.position());
        Routine select = definition.select();
        return wiring -> new Closing(
                wiring,
                new Evaluator(wiring, definition.compiler(), threshold),
                select,
                List.of(from, to),
                new RecordCodec(pair),
                assignment);
    }

    private static Key end(Definition definition, String name) {
        Key key = definition.key(name);
        if (key.fields().size() != 1 || !key.fields().getFirst().member().isEmpty())
            throw definition
                    .required(name)
                    .position()
                    .error("'" + name + "' takes one field, which is not in a subrecord");
        return key;
    }

    private static int fieldOf(Key end) {
        return end.fields().getFirst().field();
    }

    /** Sorts the ends of all links by their value, which numbers the nodes, and then searches from each node. */
    private static final class Closing implements Operator {
        private final Wiring wiring;
        private final Evaluator evaluator;
        private final @Nullable Routine select;
        private final List<Key> ends;
        private final RecordCodec pairs;
        private final Transform assignment;
        private final RowSorter sorter;
        private final Tally links;

        Closing(
                Wiring wiring,
                Evaluator evaluator,
                @Nullable Routine select,
                List<Key> ends,
                RecordCodec pairs,
                Transform assignment) {
            this.wiring = wiring;
            this.evaluator = evaluator;
            this.select = select;
            this.ends = ends;
            this.pairs = pairs;
            this.assignment = assignment;
            sorter = new RowSorter(wiring, wiring.grant(wiring.memory() / 3));
            links = new Tally(wiring.workers());
        }

        @Override
        public Demand demand(int input) {
            return evaluator
                    .demand("reject", select)
                    .add(ends.getFirst().demand())
                    .add(ends.getLast().demand());
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Rejects rejects = evaluator.begin(worker, batch);
            Subset rows = rejects.filter(select, Subset.all(batch), false);
            for (Key end : ends) rows = rejects.withValid(end, rows);
            rejects.judge(true);
            Batch whole = withBothEnds(rejects.survivors(rows).batch());
            long first = links.add(worker, whole, whole.size());
            for (int side = 0; side < ends.size(); side++) {
                long numbers = whole.scratch().column(whole.size());
                for (int row = 0; row < whole.size(); row++)
                    Mem.setWord(numbers, row, Links.endNumber(first + row, side));
                sorter.add(
                        worker, ends.get(side).of(whole), numbers, whole.stored(fieldOf(ends.get(side))), whole.size());
            }
            rejects.finish();
        }

        /** A record with a NULL end, such as the root of a hierarchy, is no link. */
        private Batch withBothEnds(Batch batch) {
            long whole = batch.scratch().column(batch.size());
            for (int row = 0; row < batch.size(); row++)
                Mem.setWord(
                        whole,
                        row,
                        Operators.truth(!ends.getFirst().hasNull(batch, row)
                                && !ends.getLast().hasNull(batch, row)));
            return Columns.where(batch, whole, Operators.TRUE);
        }

        @Override
        public void finish() {
            Links graph = new Links(wiring, wiring.memory() - wiring.memory() / 3);
            Gate gate = new Gate(wiring.workers());
            Port out = wiring.port("out");
            sorter.drain((worker, rows) -> {
                gate.enter(worker);
                graph.add(worker.scratch(), rows);
            });
            wiring.pump(worker -> {
                Batch found = graph.nextPairs(
                        worker.scratch(), pairs, wiring.job().options().morselBytes());
                return found.size() == 0
                        ? null
                        : () -> out.push(
                                worker, evaluator.assignOrFail(worker, assignment, List.of(found), out.codec()));
            });
        }
    }
}
