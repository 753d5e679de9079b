package dev.abovo.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Chunker;
import dev.abovo.formats.InputBytes;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.tree.TreeRows;
import dev.abovo.formats.tree.TreeTypes;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one file of JSON Lines. */
public final class JsonReader implements BatchReader {
    private static final String ADVICE = "expected one JSON object on each line";

    private final Chunker text;
    private final long skip;
    private final RecordCodec codec;
    private final TreeRows.Rules rules;

    /** {@code described} says that the fields came from a sample, so that any other key must not pass unnoticed. */
    public JsonReader(InputBytes input, long skip, RecordCodec codec, boolean described) throws IOException {
        text = text(input);
        this.skip = skip;
        this.codec = codec;
        rules = new TreeRows.Rules(described, false);
    }

    private static Chunker text(InputBytes input) throws IOException {
        return Chunker.ofText(input, UTF_8, "save it as UTF-8");
    }

    private static long afterLine(long start, long wanted, long end) {
        return Chunker.afterLine(start, wanted, end, '\n');
    }

    /** A format for the first records. Lines that are not valid are left to be rejected when they are read. */
    public static RecordType describe(InputBytes input, long skip) throws IOException {
        List<Map<?, ?>> records = new ArrayList<>();
        RecordError first = null;
        try (Chunker text = text(input);
                Scratch scratch = new Scratch(input.grant())) {
            text.skipLines(skip);
            Chunk line;
            for (int lines = 0;
                    lines < TreeTypes.SAMPLE && (line = text.next(scratch, 0, JsonReader::afterLine, ADVICE)) != null;
                    lines++) {
                try {
                    Map<?, ?> record = JsonTrees.parse(Text.of(scratch, line.address(), line.length() - 1));
                    if (record != null) records.add(record);
                } catch (RecordError error) {
                    if (first == null) first = error;
                }
                scratch.reset();
            }
        }
        if (records.isEmpty() && first != null) throw new JobFailure(input.name() + ": " + first.describe());
        return TreeTypes.of(input.name(), records);
    }

    @Override
    public long begin() throws IOException {
        return text.skipLines(skip);
    }

    @Override
    public @Nullable Piece next(Scratch scratch, int bytes) throws IOException {
        Chunk chunk = text.next(scratch, bytes, JsonReader::afterLine, ADVICE);
        return chunk == null ? null : new JsonLines(codec, rules, scratch, chunk);
    }

    @Override
    public long position() {
        return text.position();
    }

    @Override
    public void close() {
        text.close();
    }
}
