package dev.abovo.components.dataset;

import dev.abovo.formats.BatchWriter;
import dev.abovo.formats.ByteSink;
import dev.abovo.formats.CompressingSink;
import dev.abovo.formats.Compression;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.Grant;
import dev.abovo.mfs.Output;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The byte streams of an output's partitions, compressed if the output is. */
final class Sinks {
    private final List<Output> outputs;
    private final List<ByteSink> sinks = new ArrayList<>();
    private final List<CompressingSink> compressing = new ArrayList<>();

    Sinks(Wiring wiring, Destination destination) {
        outputs = destination.open(wiring);
        Grant grant = wiring.job().grantUntilEnd(0);
        for (Output output : outputs) {
            if (destination.compression() == Compression.NONE) {
                sinks.add(output::append);
            } else {
                compressing.add(new CompressingSink(
                        destination.compression(), output::append, grant, wiring.memory() / outputs.size()));
                sinks.add(compressing.getLast());
            }
        }
    }

    int count() {
        return sinks.size();
    }

    ByteSink get(int partition) {
        return sinks.get(partition);
    }

    /** Encodes a batch whose rows may be of any partition, and hands over the step that appends each partition's. */
    interface Encoder {
        void encode(Batch batch, BiConsumer<Integer, Runnable> appends);
    }

    /** A writer with a file of its own for each partition. */
    FileKind.Writer writer(IntFunction<BatchWriter> opener) {
        List<BatchWriter> writers = IntStream.range(0, count()).mapToObj(opener).toList();
        return writer(
                (batch, appends) -> {
                    if (count() == 1) {
                        appends.accept(0, writers.getFirst().encode(batch));
                        return;
                    }
                    Buckets buckets = Buckets.byPartition(batch);
                    buckets.forEach((partition, from, to) ->
                            appends.accept(partition, writers.get(partition).encode(buckets.select(batch, from, to))));
                },
                () -> writers.forEach(BatchWriter::finish));
    }

    FileKind.Writer writer(Encoder encoder, Runnable ending) {
        FileKind.Writer writer = new FileKind.Writer() {
            private boolean finished;

            @Override
            public Runnable encode(Worker worker, Batch batch) {
                Map<Integer, Runnable> appends = new HashMap<>();
                encoder.encode(batch, appends::put);
                return () -> appends.forEach((partition, append) -> {
                    synchronized (sinks.get(partition)) {
                        append.run();
                    }
                });
            }

            @Override
            public void catchUp() {
                for (CompressingSink sink : compressing) sink.catchUp();
            }

            @Override
            public void finish() {
                if (finished) return;
                finished = true;
                ending.run();
                for (CompressingSink sink : compressing) sink.finish();
            }
        };
        // A file of rejects is published even if the job fails, and must be whole then too.
        outputs.getFirst().endWith(() -> {
            writer.finish();
            return new byte[0];
        });
        return writer;
    }
}
