package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.sort.Sample;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.RecordReader;
import dev.abovo.formats.RecordWriter;
import dev.abovo.formats.cobol.FramedReader;
import dev.abovo.formats.cobol.Framing;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Buckets;
import dev.abovo.memory.Demand;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Files whose bytes are records as DML describes them. */
final class DmlKind implements FileKind {
    @Override
    public String name() {
        return "dml";
    }

    @Override
    public List<String> endings() {
        return List.of();
    }

    @Override
    public List<String> keys() {
        List<String> keys = new ArrayList<>(Mainframe.KEYS);
        keys.addAll(Mainframe.INPUT_KEYS);
        return keys;
    }

    @Override
    public Reading reading(Definition definition, Sample sample) {
        refuseJson(definition);
        long skip = definition.number("skip", 0, 0);
        RecordType format = Datasets.storableFormat(definition);
        Framing framing = Mainframe.framing(definition, format);
        if (framing != null)
            return new Reading(
                    format,
                    true,
                    (input, codec, _) -> new FramedReader(
                            input,
                            framing,
                            definition.optional("framing") == null && framing.sort() == Framing.Sort.FIXED,
                            codec,
                            skip));
        return new Reading(format, true, skip, (input, codec, _) -> {
            MappedFile mapped = input.mapped();
            return reader(
                    mapped != null
                            ? RecordReader.of(input.name(), mapped, codec, input.grant())
                            : RecordReader.of(input.name(), input.stream(), codec, input.grant()),
                    codec,
                    skip);
        });
    }

    /** The ending .json does not say whether a file has an object on each line. */
    private static void refuseJson(Definition definition) {
        Setting paths = definition.optional("path");
        if (paths == null || definition.optional("as") != null) return;
        for (Setting path : paths.list()) {
            if (path.text().toLowerCase(Locale.ROOT).endsWith(".json"))
                throw path.position()
                        .error(
                                "say 'as: jsonl' if this file has one JSON object on each line (an array must be split into such lines first), or 'as: dml' to read its bytes by the format");
        }
    }

    static BatchReader reader(RecordReader records, RecordCodec codec, long skip) {
        return new Chunks(records, codec.parser(), skip);
    }

    private static final class Chunks implements BatchReader {
        private final RecordReader records;
        private final RecordParser parser;
        private final long skip;
        private long position;

        Chunks(RecordReader records, RecordParser parser, long skip) {
            this.records = records;
            this.parser = parser;
            this.skip = skip;
        }

        @Override
        public long begin() throws IOException {
            return records.begin(skip);
        }

        @Override
        public @Nullable Piece next(Scratch scratch, int bytes) throws IOException {
            Chunk chunk = records.next(scratch, bytes);
            if (chunk == null) return null;
            position += chunk.length();
            return firstOrigin -> parser.parse(scratch, chunk, firstOrigin);
        }

        @Override
        public long position() {
            return position;
        }

        @Override
        public void close() {
            records.close();
        }
    }

    @Override
    public Writing writing(Definition definition) {
        RecordType format = Datasets.storableFormat(definition);
        Framing framing = Mainframe.framing(definition, format);
        return framing == null || framing.sort() == Framing.Sort.FIXED
                ? new Records(format)
                : new Mainframe.Writing(format, framing);
    }

    private record Records(RecordType format) implements Writing {
        @Override
        public Demand demand() {
            return new Demand().add(Batch.RECORD);
        }

        @Override
        public Writer open(Wiring wiring, Destination destination, RecordCodec codec) {
            Sinks sinks = new Sinks(wiring, destination);
            if (format.isLines() && destination.continuesLine()) sinks.get(0).append(new byte[] {'\n'});
            return sinks.writer(
                    (batch, appends) -> {
                        RecordWriter.BucketSink sink = (partition, bytes) -> appends.accept(
                                partition, () -> sinks.get(partition).append(bytes));
                        if (sinks.count() == 1) {
                            sink.accept(0, codec.writer().write(batch));
                        } else {
                            codec.writer().write(batch, Buckets.byPartition(batch), sink);
                        }
                    },
                    () -> {});
        }
    }
}
