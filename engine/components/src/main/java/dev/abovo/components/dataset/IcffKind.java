package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.components.lookup.IcffFormat;
import dev.abovo.components.sort.Sample;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Compression;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.icff.Generation;
import dev.abovo.icff.Icff;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Scratch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Indexed compressed flat files, read from end to end or written a generation at a time. */
public final class IcffKind implements FileKind {
    @Override
    public String name() {
        return "icff";
    }

    @Override
    public List<String> keys() {
        return List.of("key", "secondary-keys");
    }

    /** Whether a definition's {@code path} and {@code as} name files of this kind. */
    public static boolean isNamedBy(Definition definition) {
        Datasets.path(definition.required("path").list().getFirst());
        return FileKinds.of(definition) instanceof IcffKind;
    }

    @Override
    public Reading reading(Definition definition, Sample sample) {
        RecordType format = definition.optional("format") != null
                ? definition.format()
                : sample.look(input -> {
                    try (Icff file = Icff.openSerial(input.path())) {
                        return IcffFormat.of(input.name(), file.schema()).format();
                    }
                });
        // Only a lookup has a key, and its matches come from the newest generation first.
        boolean newestFirst = definition.optional("key") != null;
        return new Reading(format, true, (input, codec, _) -> {
            Icff file = Icff.openSerial(input.path());
            input.atEnd(file::close);
            IcffFormat.of(input.name(), file.schema()).requireFormat(input.name(), format);
            return new Scanning(
                    newestFirst
                            ? file.withChecked(0).generations()
                            : file.withChecked(0).generations().reversed(),
                    codec);
        });
    }

    private static final class Scanning implements BatchReader {
        private final Deque<Generation> generations;
        private final RecordCodec codec;
        private int block;
        private long position;

        Scanning(List<Generation> generations, RecordCodec codec) {
            this.generations = new ArrayDeque<>(generations);
            this.codec = codec;
        }

        @Override
        public @Nullable Piece next(Scratch scratch, int bytes) {
            for (; !generations.isEmpty() && block == generations.getFirst().blocks(); block = 0) generations.remove();
            if (generations.isEmpty()) return null;
            Generation generation = generations.getFirst();
            int from = block;
            for (long length = 0; length < bytes && block < generation.blocks(); length += generation.length(block++))
                position += generation.storedLength(block);
            int to = block;
            return firstOrigin -> {
                Generation.Records records = generation.read(scratch, from, to);
                Batch batch = codec.split(
                        scratch,
                        records.column(),
                        records.count(),
                        Columns.sequence(scratch, firstOrigin, records.count()),
                        true);
                return new RecordParser.Parsed(batch, 0, List.of(), records.count());
            };
        }

        @Override
        public long position() {
            return position;
        }
    }

    @Override
    public Writing writing(Definition definition) {
        Setting path = definition.required("path");
        if (Objects.requireNonNullElse(FileKinds.codec(definition), Compression.ofPath(path.text()))
                != Compression.NONE)
            throw path.position()
                    .error("an ICFF compresses its own blocks; give it a path that ends in .icff, and no 'codec'");
        RecordType format = Datasets.storableFormat(definition);
        List<Key> keys = new ArrayList<>(List.of(Key.parse(definition.required("key"), format)));
        Setting secondary = definition.optional("secondary-keys");
        for (Setting key : secondary == null ? List.<Setting>of() : secondary.list()) keys.add(Key.parse(key, format));
        definition.holdRecords();
        definition.dependsOnOrder("the order of records with equal keys");
        return new IcffWriting(new IcffFormat(format, keys));
    }
}
