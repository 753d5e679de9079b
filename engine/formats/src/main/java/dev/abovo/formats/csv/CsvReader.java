package dev.abovo.formats.csv;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Chunker;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.InputBytes;
import dev.abovo.formats.Names;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.TextRows;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Scratch;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one CSV file. Claiming a piece only follows the quotes to the end of a row; workers split the rows. */
public final class CsvReader implements BatchReader {
    private static final String QUOTE_ADVICE = "a quote is opened there and never closed";

    private final Chunker text;
    private final long skipped;
    private final CsvSplitter splitter;
    private final CsvDialect dialect;

    private CsvReader(Chunker text, long skipped, CsvDialect dialect, CsvSplitter splitter) {
        this.text = text;
        this.skipped = skipped;
        this.dialect = dialect;
        this.splitter = splitter;
    }

    private static Chunker text(InputBytes input, CsvDialect dialect) throws IOException {
        return Chunker.ofText(input, dialect.charset(), "set 'charset: UTF-16'");
    }

    private static CsvHeader header(InputBytes input, Chunker text, CsvDialect dialect, List<String> wanted)
            throws IOException {
        try (Scratch scratch = new Scratch(input.grant())) {
            return CsvHeader.read(input.name(), text, dialect, wanted, scratch);
        }
    }

    /** The file's columns, all as text. */
    public static RecordType describe(InputBytes input, CsvDialect dialect, long skip) throws IOException {
        try (Chunker text = text(input, dialect)) {
            text.skipLines(skip);
            CsvHeader header = header(input, text, dialect, List.of());
            if (header.names().isEmpty())
                throw new JobFailure(input.name() + " is empty, so it names no columns; give a 'format'");
            return header.format();
        }
    }

    /** {@code described} says that the target came from another file's header, and must cover all of this one's columns. */
    public static BatchReader open(
            InputBytes input, CsvDialect given, long skip, Conversion conversion, boolean described, Demand demand)
            throws IOException {
        RecordType target = conversion.target();
        int[] data = TextColumns.dataFields(target);
        List<String> wanted = Arrays.stream(data)
                .mapToObj(target::field)
                .filter(field -> !described && field.defaultValue() == null)
                .map(Field::name)
                .toList();
        Chunker text = text(input, given);
        long skipped = text.skipLines(skip);
        CsvHeader header = header(input, text, given, wanted);
        List<String> names = !given.header() || header.names().isEmpty()
                ? Arrays.stream(data)
                        .mapToObj(field -> target.field(field).name())
                        .toList()
                : described ? Names.of(header.format()) : header.names();
        Map<String, Integer> places = new HashMap<>();
        for (int field : data) {
            String name = target.field(field).name();
            int place = Names.find(names, name);
            if (place == -2)
                throw new JobFailure("the header of " + input.name() + " has several columns named " + name
                        + "; rename all but one");
            if (place >= 0 && places.containsValue(place))
                throw new JobFailure("the column " + names.get(place) + " of " + input.name()
                        + " matches several fields; rename all but one");
            if (place >= 0) places.put(name, place);
        }
        if (described && (places.size() != names.size() || places.size() != data.length))
            throw new JobFailure("the header of " + input.name()
                    + " differs from that of the first file; give a 'format' with the columns that all have");
        RecordType source = TextRows.formatFor(
                target, field -> places.containsKey(target.field(field).name()));
        return conversion.open(
                input.name(),
                source,
                demand,
                (codec, _) -> new CsvReader(
                        text,
                        skipped + header.rows(),
                        header.dialect(),
                        new CsvSplitter(header.dialect(), codec, target, names.size(), places)));
    }

    @Override
    public long begin() {
        return skipped;
    }

    @Override
    public @Nullable Piece next(Scratch scratch, int bytes) throws IOException {
        Chunk chunk = text.next(scratch, bytes, dialect::afterRow, QUOTE_ADVICE);
        return chunk == null ? null : splitter.piece(scratch, chunk);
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
