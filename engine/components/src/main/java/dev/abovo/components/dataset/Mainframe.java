package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.cobol.Copybook;
import dev.abovo.formats.cobol.FramedWriter;
import dev.abovo.formats.cobol.Framing;
import dev.abovo.formats.cobol.LengthField;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.runtime.Wiring;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The keys of a file that a copybook describes, or whose records are framed as a mainframe's are. */
public final class Mainframe {
    static final List<String> KEYS = List.of("charset", "framing", "occurs", "floats", "rdw-length", "rdw-order");
    static final List<String> INPUT_KEYS =
            List.of("skip", "header-bytes", "trailer-bytes", "length-field", "length-extra");
    private static final int MAX_MARGIN = 16 << 20;

    private Mainframe() {}

    /** Whether a setting names a copybook. */
    public static boolean isCopybook(@Nullable Setting format) {
        return format != null && Copybook.isNamed(format.text());
    }

    /** The copybook that a setting names, as the definition's other keys have it read. */
    public static Copybook copybook(Definition definition, Setting format) {
        return Copybook.translate(
                format.dml().includes().load(format.text().strip(), format.position()), options(definition::optional));
    }

    /** How a copybook is translated, given the setting of each key. */
    public static Copybook.Options options(Function<String, @Nullable Setting> settings) {
        Setting named = settings.apply("charset");
        Charset charset = Datasets.charset(named, "IBM037");
        if (named != null && (!charset.canEncode() || " ".getBytes(charset).length != 1))
            throw named.position().error("a copybook needs a charset in which a digit is one byte");
        Copybook.Spare spare = choice(settings, "occurs", "shifted", "full").equals("full")
                ? Copybook.Spare.IN_PLACE
                : sort(settings).equals("fixed") ? Copybook.Spare.AT_END : Copybook.Spare.NONE;
        boolean ibm = settings.apply("floats") == null
                ? " ".getBytes(charset)[0] != ' '
                : choice(settings, "floats", "ibm", "ieee").equals("ibm");
        return new Copybook.Options(charset, spare, ibm);
    }

    private static String choice(Function<String, @Nullable Setting> settings, String key, String... choices) {
        Setting given = settings.apply(key);
        return given == null ? choices[0] : given.choice(key, List.of(choices));
    }

    public static RecordType format(Definition definition, Setting format) {
        return Program.parse(SourceText.of(
                        "the DML of " + format.text().strip(),
                        copybook(definition, format).dml()))
                .format()
                .multiline();
    }

    private static String sort(Function<String, @Nullable Setting> settings) {
        Setting field = settings.apply("length-field");
        if (field != null && settings.apply("framing") != null)
            throw field.position().error("'length-field' says how the records are framed; drop it, or 'framing'");
        return field != null ? "field" : choice(settings, "framing", "fixed", "rdw", "bdw", "lines", "none");
    }

    /** Null if the records' own fields say where they end. */
    static @Nullable Framing framing(Definition definition, RecordType format) {
        Copybook copybook =
                isCopybook(definition.optional("format")) ? copybook(definition, definition.required("format")) : null;
        for (String key : List.of("charset", "occurs", "floats")) {
            boolean ofLines =
                    key.equals("charset") && sort(definition::optional).equals("lines");
            if (copybook == null && !ofLines && definition.optional(key) != null)
                throw definition
                        .required(key)
                        .position()
                        .error("'" + key + "' is for a copybook; a DML format says such things itself");
        }
        String named = sort(definition::optional);
        int header = bytes(definition, "header-bytes");
        int trailer = bytes(definition, "trailer-bytes");
        boolean selfEnding = named.equals("none") || (copybook == null && named.equals("fixed"));
        if (header + trailer > 0 && (named.equals("lines") || format.isLines() || (selfEnding && format.width() <= 0)))
            throw definition
                    .position()
                    .error(
                            "'header-bytes' and 'trailer-bytes' need records of fixed length, descriptor words or a 'length-field'; for lines, use 'skip'");
        LengthField lengthField = lengthField(definition, format);
        if (selfEnding && header + trailer == 0) return null;
        Framing.Sort sort = selfEnding ? Framing.Sort.FIXED : Framing.Sort.valueOf(named.toUpperCase(Locale.ROOT));
        if (sort != Framing.Sort.LINES && definition.optional("skip") != null)
            throw definition.required("skip").position().error("'skip' counts lines, and this file has none");
        if (format.isLines())
            throw definition
                    .required(lengthField == null ? "framing" : "length-field")
                    .position()
                    .error("the format ends its own lines; drop this key, or the format's line end");
        int width = format.width();
        int most = sort == Framing.Sort.FIXED && copybook != null ? copybook.most() : Math.max(width, 0);
        int least = width < 0
                ? 0
                : sort == Framing.Sort.LINES
                        ? (format.size() == 1 ? 0 : 1)
                        : sort == Framing.Sort.FIXED || copybook == null ? most : copybook.least();
        return new Framing(
                sort,
                least,
                most,
                Datasets.charset(definition.optional("charset"), copybook == null ? "UTF-8" : "IBM037"),
                definition
                        .choice("rdw-length", "includes-header", "excludes-header")
                        .equals("includes-header"),
                definition.choice("rdw-order", "big", "little").equals("little"),
                header,
                trailer,
                lengthField);
    }

    private static int bytes(Definition definition, String key) {
        Setting given = definition.optional(key);
        return given == null ? 0 : (int) given.number(0, MAX_MARGIN);
    }

    private static @Nullable LengthField lengthField(Definition definition, RecordType format) {
        if (definition.optional("length-field") == null && definition.optional("length-extra") == null) return null;
        Setting name = definition.required("length-field");
        return LengthField.of(format, name.text(), bytes(definition, "length-extra"), name.position());
    }

    record Writing(RecordType format, Framing framing) implements FileKind.Writing {
        @Override
        public Demand demand() {
            return new Demand().add(Batch.RECORD);
        }

        @Override
        public List<Routine.Failure> check(Batch batch) {
            return FramedWriter.check(framing, batch);
        }

        @Override
        public FileKind.Writer open(Wiring wiring, Destination destination, RecordCodec codec) {
            Sinks sinks = new Sinks(wiring, destination);
            Grant grant = wiring.job().grantUntilEnd(0);
            if (framing.sort() == Framing.Sort.LINES
                    && "\n".getBytes(framing.charset())[0] == '\n'
                    && destination.continuesLine()) sinks.get(0).append(new byte[] {'\n'});
            return sinks.writer(partition -> new FramedWriter(framing, sinks.get(partition), grant));
        }
    }
}
