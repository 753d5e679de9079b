package dev.abovo.components.transform;

import dev.abovo.components.Attributed;
import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.WholeRecords;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.Reframer;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import org.jspecify.annotations.Nullable;

/** Reads each partition's bytes again in another format, as if they had been written to a file. */
public final class RedefineFormat implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "redefine-format", Inputs.ONE, Node.Role.STREAMS, "format", "multiline", "select", "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordType format = definition.format(definition.required("format"));
        definition.port("out", definition.input().reformatted(format));
        Threshold threshold = definition.rejects(definition.inputs());
        WholeRecords.requireBytes(format, definition.position());
        RecordCodec from =
                new RecordCodec(WholeRecords.requireBytes(definition.input().format(), definition.position()));
        Routine select = definition.select();
        return wiring -> new Redefining(wiring, new Evaluator(wiring, definition.compiler(), threshold), select, from);
    }

    private static final class Redefining implements Operator {
        private final Wiring wiring;
        private final Evaluator evaluator;
        private final @Nullable Routine select;
        private final RecordCodec from;
        private final Port out;
        private final Reframer reframer;
        private final Gate gate;

        Redefining(Wiring wiring, Evaluator evaluator, @Nullable Routine select, RecordCodec from) {
            this.wiring = wiring;
            this.evaluator = evaluator;
            this.select = select;
            this.from = from;
            out = wiring.port("out");
            reframer = new Reframer(out.codec(), wiring.grant(0), out.flow().depth());
            gate = new Gate(wiring.workers());
        }

        @Override
        public Demand demand(int input) {
            return evaluator.demand("reject", select).add(Batch.RECORD);
        }

        @Override
        public Turns turns() {
            return evaluator.turns(Turns.PASS_ON);
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Rejects rejects = evaluator.begin(worker, batch);
            Subset rows = rejects.filter(select, Subset.all(batch), false);
            if (rows.size() > 0) rows = parse(rejects, rows, frame(worker, rows.batch()));
            rejects.judge(true);
            out.push(worker, rejects.survivors(rows).batch());
            rejects.finish();
        }

        /** Where each record is one of the new format too, as is usual, workers take turns only to see that none is open. */
        private Reframer.Framed frame(Worker worker, Batch batch) {
            long pieces = WholeRecords.laidOut(from, batch);
            Reframer.Framed framed = reframer.ifOneEach(batch.scratch(), pieces, batch.size());
            gate.enter(worker);
            try {
                if (framed == null || reframer.hasPending())
                    framed = reframer.add(batch.scratch(), pieces, Origin.partitions(batch), batch.size());
            } catch (JobFailure failure) {
                throw wiring.failure(String.valueOf(failure.getMessage()));
            }
            gate.leave(worker, batch);
            return framed;
        }

        /** A new record belongs to the input record in which it ends, and a bad one rejects that. */
        private Subset parse(Rejects rejects, Subset rows, Reframer.Framed framed) {
            Scratch scratch = rows.batch().scratch();
            if (framed.records().length() == 0) return rows.select(scratch.column(0), 0);
            RecordParser.Parsed parsed = out.codec().parser().parse(scratch, framed.records(), 0);
            int count = parsed.batch().size();
            wiring.meter()
                    .addSkipped((long) parsed.count() - count - parsed.bad().size());
            rejects.note(
                    rows,
                    parsed.bad().stream()
                            .map(bad -> new Routine.Failure((int) Mem.word(framed.pieces(), bad.index()), bad.error()))
                            .toList());
            Subset sources = rows.repeat(
                    parsed.indexes() == 0
                            ? framed.pieces()
                            : Columns.gather(scratch, framed.pieces(), parsed.indexes(), count),
                    count);
            return sources.with(new Attributed(
                    parsed.batch(),
                    sources.batch().stored(Batch.ORIGIN),
                    rows.batch().isLast()));
        }

        @Override
        public void finish() {
            for (int partition = 0; partition < out.flow().depth(); partition++) {
                if (reframer.pendingBytes(partition) > 0)
                    throw wiring.failure((out.flow().depth() > 1 ? "partition " + partition : "the input")
                            + " ends with " + reframer.pendingBytes(partition)
                            + " bytes that are not a whole record; check that the new format fits it");
            }
        }
    }
}
