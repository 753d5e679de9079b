package dev.abovo.spark;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Frame;
import dev.abovo.runtime.Source;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A file of {@link Frame}s in the job's folder, by which records pass between the driver and a task. Each attempt at a task
 * writes its own, and only one that is reported is ever read.
 *
 * @param flows for each frame, the number of its flow
 */
record Spool(String path, int[] flows, int[] lengths) implements Serializable {
    /** Takes a batch of the flow with this number. */
    interface Receiver {
        void accept(Worker worker, int flow, Batch batch);
    }

    /** Callers take turns. */
    static final class Appender implements AutoCloseable {
        private final Path path;
        private final Disk.Handle file;
        private final IntStream.Builder flows = IntStream.builder();
        private final IntStream.Builder lengths = IntStream.builder();
        private long bytes;

        Appender(Disk disk, String prefix) {
            path = Path.of(prefix + UUID.randomUUID());
            try {
                file = disk.open(path, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            } catch (IOException e) {
                throw failure("write", path, e);
            }
        }

        /** Work that callers may do side by side. */
        static long frame(RowLayout layout, int flow, Batch batch) {
            return Frame.encode(layout, batch, flow, 0);
        }

        void append(int flow, long frame) {
            try {
                file.write(Text.address(frame), Text.length(frame), bytes);
            } catch (IOException e) {
                throw failure("write", path, e);
            }
            bytes += Text.length(frame);
            flows.add(flow);
            lengths.add(Text.length(frame));
        }

        long bytes() {
            return bytes;
        }

        Spool end() {
            close();
            return new Spool(
                    path.toString(), flows.build().toArray(), lengths.build().toArray());
        }

        @Override
        public void close() {
            try {
                file.close();
            } catch (IOException e) {
                throw failure("write", path, e);
            }
        }
    }

    private static JobFailure failure(String verb, Path path, IOException cause) {
        return new JobFailure("cannot " + verb + " " + path + ": " + JobFailure.reason(cause)
                + "; on a cluster, --work-dir must have room, and all hosts must share it");
    }

    /** Pumps its batches in their order. There is a layout for each flow. */
    void pump(Wiring wiring, List<RowLayout> layouts, Receiver receiver) {
        try (Disk.Handle file = wiring.job().options().disk().open(Path.of(path), StandardOpenOption.READ)) {
            wiring.workers().pump(new Source() {
                private int next;
                private long position;

                @Override
                public @Nullable Runnable claim(Worker worker) {
                    if (next == lengths.length) return null;
                    int flow = flows[next];
                    int length = lengths[next++];
                    long from = position;
                    position += length;
                    return () -> receiver.accept(
                            worker,
                            flow,
                            Frame.decode(
                                    layouts.get(flow),
                                    worker.scratch(),
                                    read(file, worker.scratch(), from, length),
                                    flow,
                                    0));
                }
            });
        } catch (IOException e) {
            throw failure("read", Path.of(path), e);
        }
    }

    private long read(Disk.Handle file, Scratch scratch, long from, int length) {
        long address = scratch.allocate(length);
        try {
            file.read(address, length, from);
        } catch (IOException e) {
            throw failure("read", Path.of(path), e);
        }
        return Text.of(scratch, address, length);
    }
}
