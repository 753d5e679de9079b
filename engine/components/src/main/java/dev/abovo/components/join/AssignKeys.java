package dev.abovo.components.join;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Operators;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.SortedRows;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Gives each record of its first input the surrogate key that the second has for its natural key, or else a new one.
 * New ones go up from the highest so far in the order of the natural keys, which no layout changes.
 */
public final class AssignKeys implements Component {
    private static final int RECORDS = 0;
    private static final int KNOWN = 1;
    private static final List<String> PORTS = List.of("out", "old", "first", "new");

    /** @param assignment makes the output from the surrogate key and the record */
    record Rules(
            List<Key> keys,
            List<@Nullable Routine> selects,
            int surrogate,
            RecordCodec surrogates,
            Transform assignment) {}

    @Override
    public Declaration declaration() {
        return new Declaration(
                "assign-keys",
                Inputs.SEVERAL,
                Node.Role.HOLDS,
                "key",
                "override-key",
                "surrogate-key",
                "format",
                "select",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        if (definition.inputs().size() != 2)
            throw definition.position().error("assign-keys takes two inputs, as in: [records, known_keys]");
        Flow input = definition.input();
        RecordType format = definition.format();
        for (String port : PORTS) definition.port(port, input.reformatted(format));
        Threshold threshold = definition.rejects(List.of(input));
        Setting name = definition.required("surrogate-key");
        RecordType known = definition.inputs().get(KNOWN).format();
        int surrogate = known.indexOf(name.text(), name.position());
        if (!known.field(surrogate).type().kind().isExact())
            throw name.position().error("a surrogate key must be a decimal or an integer");
        if (format.indexOf(name.text()) < 0)
            throw name.position().error("the output has no field '" + name.text() + "'; give a format that has");
        RecordType surrogates = new RecordType(List.of(new Field(name.text(), FieldType.DECIMAL)));
        Rules rules = new Rules(
                PerInput.keys(definition),
                Arrays.asList(PerInput.select(definition, RECORDS), PerInput.select(definition, KNOWN)),
                surrogate,
                new RecordCodec(surrogates),
                definition
                        .compiler()
                        .assignment(List.of(surrogates, input.format()), new BitSet(), format, definition.position()));
        PerInput.requireOneStatefulRule(definition, "assign-keys");
        definition.dependsOnOrder("which record is first");
        Flow sorted = input.sorted(
                        Layout.Sequence.WHOLE, rules.keys().getFirst().fields())
                .transformed(format, field -> rules.assignment().copyOf(1, field));
        for (String port : PORTS)
            definition.port(port, sorted.withLayout(sorted.layout().withoutBroadcast()));
        return wiring -> new Assigning(wiring, new Evaluator(wiring, definition.compiler(), threshold), rules);
    }

    /** Sorts both inputs together, with the known surrogates before the records of each natural key. */
    private static final class Assigning implements Operator {
        private static final int KNOWN_TAG = 0;
        private static final int RECORD_TAG = 1;
        private static final long NONE = Long.MIN_VALUE;

        // What a row proves to be. A known key is none of these.
        private static final long OLD = 1;
        private static final long FIRST = 2;
        private static final long REPEATED = 4;

        private final Wiring wiring;
        private final Evaluator evaluator;
        private final Rules rules;
        private final RowLayout layout;
        private final RowSorter sorter;
        private final Gate gate;
        private final AtomicLong highest = new AtomicLong();
        private final HeldText openKey;
        private long openSurrogate;
        private long openKind;

        Assigning(Wiring wiring, Evaluator evaluator, Rules rules) {
            this.wiring = wiring;
            this.evaluator = evaluator;
            this.rules = rules;
            Demand wanted = new Demand();
            for (String port : PORTS) wanted.add(wiring.port(port).demand());
            layout = wiring.node()
                    .inputs()
                    .getFirst()
                    .rowLayout(rules.assignment().demand(1, wanted).add(Batch.ORIGIN));
            sorter = new RowSorter(wiring, wiring.grant(wiring.memory()));
            gate = new Gate(wiring.workers());
            openKey = new HeldText(wiring.grant(0));
        }

        @Override
        public Demand demand(int input) {
            Routine select = rules.selects().get(input);
            Demand own = input == RECORDS
                    ? evaluator.demand("reject").add(layout.demand())
                    : new Demand().add(rules.surrogate()).add(Batch.ORIGIN);
            return (select == null ? own : own.add(select.demand(0)))
                    .add(rules.keys().get(input).demand());
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            if (input == KNOWN) {
                addKnown(worker, selectKnown(worker, batch));
                return;
            }
            Key key = rules.keys().get(RECORDS);
            Rejects rejects = evaluator.begin(worker, batch);
            Subset rows =
                    rejects.withValid(key, rejects.filter(rules.selects().get(RECORDS), Subset.all(batch), false));
            rejects.judge(true);
            Batch records = rejects.survivors(rows).batch();
            sorter.add(
                    worker,
                    TaggedKeys.of(batch.scratch(), key.of(records), records.size(), RECORD_TAG),
                    layout,
                    records);
            rejects.finish();
        }

        /** Even a surrogate that the select drops is never given out again. */
        private Subset selectKnown(Worker worker, Batch batch) {
            Subset all = Subset.all(batch).carrying(surrogates(worker, batch));
            Routine select = rules.selects().get(KNOWN);
            if (select == null) return all;
            Routine.Outcome outcome = evaluator.run(worker, select, List.of(batch), new long[0], null);
            if (outcome.failures().isEmpty()) return all.where(outcome.outputs()[0], Operators.TRUE);
            Routine.Failure first = outcome.failures().getFirst();
            throw new JobFailure(
                    wiring.about(worker, batch, first.row(), first.error().describe()));
        }

        private long surrogates(Worker worker, Batch batch) {
            long wholes = batch.scratch().column(batch.size());
            long most = 0;
            for (int row = 0; row < batch.size(); row++) {
                long value = Mem.word(batch.values(rules.surrogate()), row);
                BigDecimal number = value == Word.NULL || value == Word.BAD || Numbers.scale(value) == 0
                        ? null
                        : Numbers.big(value).stripTrailingZeros();
                if (value == Word.NULL
                        || value == Word.BAD
                        || (number != null && (number.scale() > 0 || number.precision() - number.scale() > 18)))
                    throw new JobFailure(wiring.about(
                            worker,
                            batch,
                            row,
                            "the surrogate key " + Quoting.quote(Mem.word(batch.stored(rules.surrogate()), row))
                                    + " is not a whole number of up to 18 digits; correct it"));
                Mem.setWord(wholes, row, number == null ? Numbers.digits(value) : number.longValue());
                most = Math.max(most, Mem.word(wholes, row));
            }
            highest.accumulateAndGet(most, Math::max);
            return wholes;
        }

        private void addKnown(Worker worker, Subset known) {
            Scratch scratch = known.batch().scratch();
            long payloads = scratch.column(known.size());
            for (int row = 0; row < known.size(); row++)
                Mem.setWord(payloads, row, Text.ofShort(known.columns()[0] + 8L * row, 8));
            long keys = rules.keys().get(KNOWN).ofValid(wiring, worker, known.batch());
            sorter.add(
                    worker,
                    TaggedKeys.of(scratch, keys, known.size(), KNOWN_TAG),
                    Columns.sequence(scratch, worker.ordinals(known.size()), known.size()),
                    payloads,
                    known.size());
        }

        @Override
        public void finish() {
            sorter.drain(this::assign);
        }

        private void assign(Worker worker, SortedRows rows) {
            Scratch scratch = worker.scratch();
            long keys = rows.keys(scratch);
            long payloads = rows.payloads(scratch);
            long surrogates = scratch.column(rows.count());
            long kinds = scratch.column(rows.count());
            int count = 0;
            gate.enter(worker);
            long before = openKey.get(scratch);
            for (int row = 0; row < rows.count(); before = Mem.word(keys, row++)) {
                long key = Mem.word(keys, row);
                if (before == Word.NULL || !TaggedKeys.sameKey(before, key)) openSurrogate = NONE;
                if (TaggedKeys.input(key) == KNOWN_TAG) {
                    openSurrogate = Math.max(openSurrogate, Mem.getLong(Text.address(Mem.word(payloads, row))));
                    openKind = OLD;
                    continue;
                }
                openKind = openSurrogate == NONE ? FIRST : openKind == OLD ? OLD : REPEATED;
                if (openKind == FIRST) openSurrogate = highest.incrementAndGet();
                Mem.setWord(surrogates, count, Numbers.of(scratch, openSurrogate, 0));
                Mem.setWord(kinds, count, openKind);
                Mem.setWord(payloads, count++, Mem.word(payloads, row));
            }
            openKey.set(before);
            gate.leave(worker);
            List<Batch> inputs = List.of(
                    new ColumnBatch(rules.surrogates(), scratch, count, true).withValues(0, surrogates),
                    layout.unpack(scratch, payloads, count, true));
            Batch records = evaluator.assignOrFail(
                    worker, rules.assignment(), inputs, wiring.port("out").codec());
            wiring.port("out").push(worker, records);
            wiring.port("old").push(worker, Columns.where(records, kinds, OLD));
            wiring.port("first").push(worker, Columns.where(records, kinds, FIRST));
            for (int row = 0; row < count; row++) Mem.setWord(kinds, row, Mem.word(kinds, row) & OLD);
            wiring.port("new").push(worker, Columns.where(records, kinds, 0));
        }
    }
}
