package dev.abovo.components.dataset;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Threshold;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Compression;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordReader;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Exchange;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.FlowBuffer;
import dev.abovo.runtime.Layout;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Source;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes the bytes of each partition of its input as a compressed file. They wait, on disk if need be, until all are in. */
public final class Uncompress implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "uncompress", Inputs.ONE, Node.Role.HOLDS, "codec", "format", "multiline", "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordCodec packed = new RecordCodec(Compress.bytesOf(definition));
        Compression codec = Compress.codec(definition);
        definition.required("format");
        Layout layout = Layout.stored(definition.depth(), Layout.Dealing.UNKNOWN, List.of());
        definition.port(
                "out",
                Flow.of(Datasets.storableFormat(definition))
                        .withLayout(layout)
                        .withBytes(definition.input().bytes()));
        Threshold threshold =
                definition.rejects(List.of(Flow.of(RecordType.ofLines("line")).withLayout(layout)));
        return wiring -> new Uncompressing(
                wiring, new Delivery(wiring, new Evaluator(wiring, definition.compiler(), threshold)), packed, codec);
    }

    private static final class Uncompressing implements Operator {
        private final Wiring wiring;
        private final Delivery delivery;
        private final RecordCodec packed;
        private final Compression codec;
        private final RecordCodec pieces = new RecordCodec(RecordType.ofLines("bytes"));
        private final FlowBuffer waiting;

        Uncompressing(Wiring wiring, Delivery delivery, RecordCodec packed, Compression codec) {
            this.wiring = wiring;
            this.delivery = delivery;
            this.packed = packed;
            this.codec = codec;
            waiting = new FlowBuffer(wiring, new RowLayout(pieces, new Demand().add(0), false), wiring.memory());
        }

        @Override
        public Demand demand(int input) {
            return new Demand().add(Batch.RECORD).add(Batch.ORIGIN);
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Scratch scratch = batch.scratch();
            packed.writer()
                    .write(
                            batch,
                            Buckets.byPartition(batch),
                            (partition, bytes) -> waiting.send(
                                    worker,
                                    partition,
                                    new ColumnBatch(pieces, scratch, 1, false)
                                            .withStored(
                                                    0,
                                                    Columns.filled(
                                                            scratch,
                                                            Text.of(scratch, bytes.address(), bytes.length()),
                                                            1))));
        }

        @Override
        public void finish() {
            for (int partition = 0; partition < wiring.node().depth(); partition++) {
                if (waiting.cursor(partition).sequence() != Exchange.Cursor.END) wiring.pump(new Part(partition));
            }
        }

        /** One partition, as a stream that the claiming worker reads. */
        private final class Part extends InputStream implements Source {
            private final int partition;
            private final Exchange.Cursor cursor;
            private final Origins.Chunks chunks = wiring.job().origins().beginFile("the uncompressed input", 0);
            private @Nullable BatchReader reader;
            private @Nullable Worker claimant;
            private ByteBuffer piece = ByteBuffer.allocate(0);

            Part(int partition) {
                this.partition = partition;
                cursor = waiting.cursor(partition);
            }

            @Override
            public @Nullable Runnable claim(Worker worker) {
                claimant = worker;
                try {
                    if (reader == null) {
                        RecordCodec records = wiring.port("out").codec();
                        reader = DmlKind.reader(
                                RecordReader.of(
                                        "the uncompressed input",
                                        codec.uncompress(java.nio.channels.Channels.newChannel(this)),
                                        records,
                                        wiring.grant(0)),
                                records,
                                0);
                        reader.begin();
                    }
                    return delivery.claim(worker, reader, chunks, partition);
                } catch (IOException e) {
                    throw wiring.failure("cannot uncompress its input: " + JobFailure.reason(e));
                }
            }

            @Override
            public int read() {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int offset, int length) {
                while (!piece.hasRemaining()) {
                    if (cursor.sequence() == Exchange.Cursor.END) return -1;
                    cursor.next(
                                    requireNonNull(claimant),
                                    (_, batch) -> piece = ByteBuffer.wrap(Text.bytes(Mem.word(batch.stored(0), 0))))
                            .run();
                }
                int count = Math.min(length, piece.remaining());
                piece.get(into, offset, count);
                return count;
            }
        }
    }
}
