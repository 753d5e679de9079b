package dev.abovo.components.files;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.WholeRecords;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.HeldText;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.mfs.Output;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.Collation;
import dev.abovo.sortmerge.KeyPart;
import dev.abovo.sortmerge.Keys;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes each record to the file that it names. The records are sorted by name, so one file is open at a time. */
public final class WriteMultipleFiles implements Component {
    private static final int MAX_FILES = 10_000;
    private static final long BUFFER_BYTES = 128 << 10;
    private static final KeyPart[] NAME = {new KeyPart(Word.TEXT, false, Collation.MACHINE)};
    private static final Word[] NAME_AND_BYTES = {Word.TEXT, Word.TEXT};

    /** @param transform null if the records are written as they are */
    private record Rules(
            @Nullable Routine select,
            FileNames names,
            @Nullable Transform transform,
            RecordCodec codec) {}

    @Override
    public Declaration declaration() {
        return new Declaration(
                "write-multiple-files",
                Inputs.ONE,
                Node.Role.HOLDS,
                "path",
                "filename",
                "as",
                "transform",
                "format",
                "select",
                "multiline",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Flow input = definition.input();
        Threshold threshold = definition.rejects(definition.inputs());
        RecordType format = WholeRecords.requireBytes(definition.format(), definition.position());
        Setting given = definition.optional("transform");
        Program program = given == null ? null : Definition.program(given);
        Rules rules = new Rules(
                definition.select(),
                FileNames.plan(definition, program, true),
                Reformatting.plan(definition, program, List.of(input.format()), format),
                new RecordCodec(format));
        return wiring -> new Writing(wiring, new Evaluator(wiring, definition.compiler(), threshold), rules);
    }

    private static final class Writing implements Operator {
        private final Wiring wiring;
        private final Evaluator evaluator;
        private final Rules rules;
        private final RowSorter sorter;
        private final Gate gate;
        private final HeldText openName;
        private final Grant buffers;
        private @Nullable Output open;
        private int files;

        Writing(Wiring wiring, Evaluator evaluator, Rules rules) {
            this.wiring = wiring;
            this.evaluator = evaluator;
            this.rules = rules;
            sorter = new RowSorter(wiring, wiring.grant(wiring.memory()));
            gate = new Gate(wiring.workers());
            openName = new HeldText(wiring.grant(0));
            buffers = wiring.job().grantUntilEnd(BUFFER_BYTES);
        }

        @Override
        public Demand demand(int input) {
            Demand whole = new Demand().add(Batch.RECORD);
            Transform transform = rules.transform();
            return evaluator
                    .demand("reject", rules.select(), rules.names().rule())
                    .add(transform == null ? whole : transform.demand(0, whole));
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            evaluator.inSteps(batch, step -> {
                Rejects rejects = evaluator.begin(worker, step);
                Subset rows = rules.names().evaluate(rejects, rejects.filter(rules.select(), Subset.all(step), false));
                if (rules.transform() != null)
                    rows = rejects.transform(rules.transform(), rules.codec(), rows, new long[0], null);
                rejects.judge(true);
                hold(worker, rejects.survivors(rows));
                rejects.finish();
            });
        }

        private void hold(Worker worker, Subset rows) {
            if (rows.size() == 0) return;
            Scratch scratch = rows.batch().scratch();
            long[] columns = {rows.columns()[0], WholeRecords.laidOut(rules.codec(), rows.batch())};
            long ordinals = Columns.sequence(scratch, worker.ordinals(rows.size()), rows.size());
            sorter.add(
                    worker,
                    Keys.build(scratch, NAME, rows.columns(), rows.size()),
                    ordinals,
                    Packing.pack(scratch, NAME_AND_BYTES, columns, rows.size()),
                    rows.size());
        }

        @Override
        public void finish() {
            sorter.drain((worker, rows) -> {
                Scratch scratch = worker.scratch();
                long[] columns = Packing.unpack(scratch, NAME_AND_BYTES, rows.payloads(scratch), rows.count());
                gate.enter(worker);
                long before = openName.get(scratch);
                for (int row = 0; row < rows.count(); before = Mem.word(columns[0], row++)) {
                    long name = Mem.word(columns[0], row);
                    if (before == Word.NULL || !Text.equal(before, name))
                        begin(rules.names().resolve(name));
                    long record = Mem.word(columns[1], row);
                    requireNonNull(open).append(Text.address(record), Text.length(record));
                }
                openName.set(before);
                gate.leave(worker);
                wiring.meter().addWritten(rows.count());
            });
        }

        private void begin(Path path) {
            if (++files > MAX_FILES)
                throw wiring.failure("the records name more than " + MAX_FILES + " files; check the rule for the name");
            if (open != null) open.end();
            buffers.close();
            open = wiring.job().publication().open(path.toString(), buffers, BUFFER_BYTES, Output.Mode.REPLACE);
        }
    }
}
