package dev.abovo.components.dataset;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Trait;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.CompressingSink;
import dev.abovo.formats.Compression;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;

/** Turns records into the bytes of their compressed file, one file for each partition. */
public final class Compress implements Component {
    private static final int BATCH_ROWS = 4096;

    @Override
    public Declaration declaration() {
        return new Declaration("compress", Inputs.ONE, Node.Role.HOLDS, "codec");
    }

    static Compression codec(Definition definition) {
        return Objects.requireNonNullElse(FileKinds.codec(definition), Compression.GZIP);
    }

    /** The format of the input, whose records must be those of a DML file. */
    static RecordType bytesOf(Definition definition) {
        RecordType format = definition.input().format();
        if (!LooseFormat.declared(format).sameAs(format)
                || !format.fields().stream().allMatch(Field::isStorable))
            throw definition
                    .position()
                    .error("these records have no bytes of their own; put a reformat with a DML format first");
        return format;
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordCodec records = new RecordCodec(bytesOf(definition));
        Compression codec = codec(definition);
        RecordType bytes = new RecordType(List.of(new Field(
                "data", new FieldType(Kind.STRING, 1, "", FieldType.ANY_SCALE, Set.of(Trait.VOID), null, null))));
        Flow flow = definition.input().reformatted(bytes);
        definition.port("out", flow.withOrder(Flow.Order.FIXED));
        return wiring -> new Compressing(wiring, records, codec);
    }

    /** Members are made side by side, and passed on in their order by whichever worker next has its turn. */
    private static final class Compressing implements Operator {
        private record Member(int partition, byte[] bytes) {}

        private final Wiring wiring;
        private final RecordCodec records;
        private final Port out;
        private final Gate filling;
        private final Gate passing;
        private final List<CompressingSink> sinks = new ArrayList<>();
        private final Queue<Member> members = new java.util.concurrent.ConcurrentLinkedQueue<>();

        Compressing(Wiring wiring, RecordCodec records, Compression codec) {
            this.wiring = wiring;
            this.records = records;
            out = wiring.port("out");
            filling = new Gate(wiring.workers());
            passing = new Gate(wiring.workers());
            Grant grant = wiring.grant(wiring.memory());
            for (int i = 0; i < wiring.node().depth(); i++) {
                int partition = i;
                sinks.add(new CompressingSink(
                        codec,
                        bytes -> members.add(new Member(partition, bytes)),
                        grant,
                        wiring.memory() / wiring.node().depth()));
            }
        }

        @Override
        public Demand demand(int input) {
            return new Demand().add(Batch.RECORD).add(Batch.ORIGIN);
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Map<Integer, Chunk> chunks = new HashMap<>();
            records.writer().write(batch, Buckets.byPartition(batch), chunks::put);
            filling.enter(worker);
            chunks.forEach((partition, chunk) -> sinks.get(partition).append(chunk));
            filling.leave(worker, batch);
            sinks.forEach(CompressingSink::catchUp);
            passing.enter(worker);
            pass(worker);
        }

        private void pass(Worker worker) {
            if (members.isEmpty()) return;
            try (Grant grant = wiring.job().ledger().grant(0);
                    Scratch scratch = new Scratch(grant)) {
                for (Member member; (member = members.poll()) != null; ) {
                    for (int from = 0; from < member.bytes().length; from += BATCH_ROWS, scratch.reset()) {
                        int count = Math.min(BATCH_ROWS, member.bytes().length - from);
                        long text = Text.of(scratch, Arrays.copyOfRange(member.bytes(), from, from + count));
                        long bytes = Columns.sequence(scratch, Text.ofShort(Text.address(text), 1), count);
                        out.push(
                                worker,
                                new ColumnBatch(out.codec(), scratch, count, false)
                                        .withStored(0, bytes)
                                        .withStored(Batch.RECORD, bytes)
                                        .withStored(
                                                Batch.ORIGIN,
                                                Columns.filled(scratch, Origin.movedTo(0, member.partition()), count)));
                    }
                }
            }
        }

        @Override
        public void finish() {
            wiring.workers().once(worker -> {
                for (CompressingSink sink : sinks) {
                    sink.finish();
                    pass(worker);
                }
            });
        }
    }
}
