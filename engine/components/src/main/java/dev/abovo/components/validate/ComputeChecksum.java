package dev.abovo.components.validate;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.components.WholeRecords;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** Makes a record with the checksum, bytes and count of each partition's records or, ignoring order, of all. */
public final class ComputeChecksum implements Component {
    static RecordType format() {
        return Program.parse(SourceText.of(
                        "checksum",
                        "record decimal(\",\") checksum; decimal(\",\") bytes; decimal(\"\\n\") records; end"))
                .format();
    }

    @Override
    public Declaration declaration() {
        return new Declaration(
                "compute-checksum", Inputs.ONE, Node.Role.CHECKS, "ignore-order", "select", "reject-threshold");
    }

    @Override
    public boolean changesLayout() {
        return true;
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", Flow.of(format()));
        Threshold threshold = definition.rejects(definition.inputs());
        RecordCodec codec =
                new RecordCodec(WholeRecords.requireBytes(definition.input().format(), definition.position()));
        boolean ordered = !definition.flag("ignore-order", false);
        if (ordered) definition.dependsOnOrder("the checksum");
        Routine select = definition.select();
        return wiring ->
                new Summing(wiring, new Evaluator(wiring, definition.compiler(), threshold), select, codec, ordered);
    }

    private static final class Total {
        final CRC32 crc = new CRC32();
        long squares;
        long bytes;
        long records;
    }

    private static final class Summing implements Operator {
        private final Wiring wiring;
        private final Evaluator evaluator;
        private final @Nullable Routine select;
        private final RecordCodec codec;
        private final boolean ordered;
        private final List<Total> totals;
        private final Gate gate;

        Summing(Wiring wiring, Evaluator evaluator, @Nullable Routine select, RecordCodec codec, boolean ordered) {
            this.wiring = wiring;
            this.evaluator = evaluator;
            this.select = select;
            this.codec = codec;
            this.ordered = ordered;
            totals = Stream.generate(Total::new)
                    .limit(ordered ? wiring.node().depth() : 1)
                    .toList();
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
            rejects.judge(true);
            Batch records = rejects.survivors(rows).batch();
            if (records.size() > 0 && ordered) addInOrder(worker, records);
            if (records.size() > 0 && !ordered) addEach(records);
            rejects.finish();
        }

        private void addInOrder(Worker worker, Batch batch) {
            Buckets buckets = Buckets.byPartition(batch);
            Map<Integer, Chunk> pieces = new HashMap<>();
            codec.writer().write(batch, buckets, pieces::put);
            gate.enter(worker);
            buckets.forEach((partition, from, to) -> {
                Chunk bytes = requireNonNull(pieces.get(partition));
                Total total = totals.get(partition);
                total.crc.update(Mem.segment(bytes.address(), bytes.length()).asByteBuffer());
                total.bytes += bytes.length();
                total.records += to - from;
            });
            gate.leave(worker, batch);
        }

        /** A plain sum of CRCs would often miss a value that two records have swapped; a sum of their squares does not. */
        private void addEach(Batch batch) {
            long records = WholeRecords.laidOut(codec, batch);
            ByteBuffer bytes = Mem.segment(
                            Text.address(Mem.word(records, 0)), Columns.totalLength(records, batch.size()))
                    .asByteBuffer();
            CRC32 crc = new CRC32();
            long squares = 0;
            for (int row = 0; row < batch.size(); row++) {
                crc.reset();
                crc.update(bytes.limit(bytes.position() + Text.length(Mem.word(records, row))));
                squares += crc.getValue() * crc.getValue();
            }
            synchronized (totals) {
                totals.getFirst().squares += squares;
                totals.getFirst().bytes += bytes.capacity();
                totals.getFirst().records += batch.size();
            }
        }

        @Override
        public void finish() {
            List<List<String>> records = new ArrayList<>();
            for (Total total : totals)
                records.add(List.of(
                        Long.toUnsignedString(ordered ? total.crc.getValue() : total.squares),
                        Long.toString(total.bytes),
                        Long.toString(total.records)));
            Port out = wiring.port("out");
            wiring.workers().once(worker -> out.push(worker, out.codec().of(worker.scratch(), records)));
        }
    }
}
