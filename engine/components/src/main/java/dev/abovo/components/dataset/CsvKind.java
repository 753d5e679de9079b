package dev.abovo.components.dataset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.sort.Sample;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.csv.CsvDialect;
import dev.abovo.formats.csv.CsvReader;
import dev.abovo.formats.csv.CsvWriter;
import dev.abovo.memory.JobFailure;
import java.util.List;

/** CSV and TSV, which differ only in the delimiter that is written. */
record CsvKind(String name) implements FileKind {
    @Override
    public List<String> keys() {
        return List.of("skip", "header", "delimiter", "quote", "decimal-mark", "charset");
    }

    private CsvDialect dialect(Definition definition, boolean writes) {
        boolean header = definition.flag("header", true);
        int own = name.equals("tsv") ? '\t' : ',';
        int delimiter = character(definition, "delimiter", writes ? own : CsvDialect.UNSAID);
        int quote = character(definition, "quote", '"');
        if (delimiter == quote || delimiter == CsvDialect.NO_QUOTE)
            throw definition.position().error("'delimiter' must be a character other than the quote");
        int mark = definition.optional("decimal-mark") == null
                ? CsvDialect.UNSAID
                : definition.choice("decimal-mark", ".", ",").charAt(0);
        return new CsvDialect(
                header, delimiter, quote, mark, Datasets.charset(definition.optional("charset"), "UTF-8"));
    }

    private static int character(Definition definition, String key, int otherwise) {
        Setting given = definition.given(key);
        if (given == null || given.text().isEmpty()) return otherwise;
        String text = given.text();
        if (text.equalsIgnoreCase("tab") || text.equals("\\t")) return '\t';
        if (text.equalsIgnoreCase("space")) return ' ';
        if (text.equalsIgnoreCase("none")) return CsvDialect.NO_QUOTE;
        if (text.length() != 1 || text.charAt(0) > 127 || text.equals("\n") || text.equals("\r"))
            throw given.position()
                    .error("expected one ASCII character, or tab, space or none, but found '" + text + "'");
        return text.charAt(0);
    }

    private static void requireFlat(Definition definition, RecordType format) {
        for (Field field : format.fields()) {
            if (field.type().kind().isNested())
                throw definition
                        .position()
                        .error("a cell cannot hold the " + field.type().kind() + " '" + field.name()
                                + "'; flatten it with reformat or normalize, or use jsonl or parquet");
        }
    }

    @Override
    public Reading reading(Definition definition, Sample sample) {
        CsvDialect dialect = dialect(definition, false);
        long skip = definition.number("skip", 0, 0);
        boolean described = definition.optional("format") == null;
        Conversion conversion =
                Datasets.conversion(definition, sample, input -> CsvReader.describe(input, dialect, skip));
        requireFlat(definition, conversion.target());
        return new Reading(
                conversion.target(),
                false,
                (input, _, demand) -> CsvReader.open(input, dialect, skip, conversion, described, demand));
    }

    @Override
    public Writing writing(Definition definition) {
        RecordType format = LooseFormat.of(definition.format());
        requireFlat(definition, format);
        CsvDialect dialect = dialect(definition, true);
        // Each batch is encoded apart, and plain UTF-16 would start each with a byte-order mark.
        if (!dialect.charset().canEncode()
                || "aa".getBytes(dialect.charset()).length != 2 * "a".getBytes(dialect.charset()).length)
            throw definition
                    .required("charset")
                    .position()
                    .error("cannot write " + dialect.charset() + "; name its byte order, as in UTF-16LE");
        CsvWriter csv = new CsvWriter(dialect, format);
        return new FramedWriting(format, csv::check, (_, destination, partition, sink) -> {
            byte[] header = csv.header();
            byte[] before = destination.head(partition, header.length + 1);
            if (before.length == 0) {
                sink.append(header);
            } else if (!startsWith(before, header)) {
                throw new JobFailure(
                        "cannot append to " + destination.path() + ": its first row is not " + Quoting.quote(header));
            } else if (dialect.charset().equals(UTF_8) && destination.continuesLine()) {
                sink.append(new byte[] {'\n'});
            }
            return batch -> {
                Chunk rows = csv.encode(batch);
                return () -> sink.append(rows);
            };
        });
    }

    private static boolean startsWith(byte[] file, byte[] header) {
        return header.length == 0
                || new String(file, ISO_8859_1)
                        .lines()
                        .findFirst()
                        .equals(new String(header, ISO_8859_1).lines().findFirst());
    }
}
