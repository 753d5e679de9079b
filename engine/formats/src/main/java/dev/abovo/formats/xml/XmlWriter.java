package dev.abovo.formats.xml;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Nested;
import dev.abovo.formats.BatchWriter;
import dev.abovo.formats.ByteSink;
import dev.abovo.formats.TextCharsets;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.Validation;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Writes each record as an element on one line. A NULL field is left out, and a vector repeats its element. */
public final class XmlWriter {
    /** XML 1.0 has no way to spell most control characters. */
    public static final Validation.Limits LIMITS = new Validation.Limits() {
        @Override
        public int firstBeyond(FieldType type, long values, int rows) {
            for (int row = 0; type.kind() == Kind.STRING && row < rows; row++) {
                long text = Mem.word(values, row);
                if (text != Word.NULL && (!TextCharsets.isUtf8(text) || hasForbidden(text))) return row;
            }
            return -1;
        }

        @Override
        public String advice(FieldType type) {
            return "XML cannot hold a control character, or text that is not UTF-8; replace it first";
        }
    };

    private final RecordType format;
    private final int[] fields;
    private final List<String> steps;

    /** The last of the steps names a record, and the others what stands around the records. */
    public XmlWriter(RecordType format, List<String> steps) {
        this.format = format;
        this.steps = steps;
        fields = TextColumns.dataFields(format);
    }

    /** Looks for control characters, U+FFFE and U+FFFF in UTF-8. */
    private static boolean hasForbidden(long text) {
        for (long at = Text.address(text), end = at + Text.length(text); at < end; at++) {
            int first = Mem.getUnsignedByte(at);
            if (first < ' ' ? "\t\n\r".indexOf(first) < 0 : (Mem.getInt(at) & 0xFEFFFF) == 0xBEBFEF) return true;
        }
        return false;
    }

    /** Starts a document, and returns the writer of its records. */
    public BatchWriter document(ByteSink sink) {
        sink.append(("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + opening() + "\n").getBytes(UTF_8));
        return new BatchWriter() {
            @Override
            public Runnable encode(Batch batch) {
                StringBuilder xml = new StringBuilder();
                for (int row = 0; row < batch.size(); row++)
                    record(xml, batch, row).append('\n');
                long text = Text.of(batch.scratch(), xml.toString());
                return () -> sink.append(Text.address(text), Text.length(text));
            }

            @Override
            public void finish() {
                sink.append((closing() + "\n").getBytes(UTF_8));
            }
        };
    }

    /** A document of one record, on one line. */
    public String document(Batch batch, int row) {
        return record(new StringBuilder(opening()), batch, row)
                .append(closing())
                .toString();
    }

    private String opening() {
        return steps.subList(0, steps.size() - 1).stream()
                .map(name -> "<" + name + ">")
                .collect(Collectors.joining());
    }

    private String closing() {
        return steps.subList(0, steps.size() - 1).reversed().stream()
                .map(name -> "</" + name + ">")
                .collect(Collectors.joining());
    }

    private StringBuilder record(StringBuilder xml, Batch batch, int row) {
        xml.append('<').append(steps.getLast()).append('>');
        for (int field : fields)
            member(
                    xml,
                    batch.scratch(),
                    format.field(field).name(),
                    format.field(field).type(),
                    Mem.word(batch.values(field), row));
        return xml.append("</").append(steps.getLast()).append('>');
    }

    private static void member(StringBuilder xml, Scratch scratch, String name, FieldType type, long value) {
        if (value == Word.NULL) return;
        if (type.kind() != Kind.VECTOR) {
            element(xml, scratch, name, type, value);
            return;
        }
        for (int i = 0; i < Nested.count(value); i++)
            element(
                    xml,
                    scratch,
                    name,
                    type.items(),
                    Nested.get(scratch, type.items().kind().word(), value, i));
    }

    private static void element(StringBuilder xml, Scratch scratch, String name, FieldType type, long value) {
        if (value == Word.NULL) {
            xml.append('<')
                    .append(name)
                    .append(" xmlns:xsi=\"" + javax.xml.XMLConstants.W3C_XML_SCHEMA_INSTANCE_NS_URI
                            + "\" xsi:nil=\"true\"/>");
            return;
        }
        xml.append('<').append(name).append('>');
        if (type.kind() == Kind.VECTOR) {
            member(xml, scratch, "item", type, value);
        } else if (type.kind() == Kind.RECORD) {
            RecordType members = type.members();
            for (int i : TextColumns.dataFields(members))
                member(
                        xml,
                        scratch,
                        members.field(i).name(),
                        members.field(i).type(),
                        Validation.member(scratch, members, value, i, LIMITS));
        } else {
            escape(xml, TextColumns.spell(scratch, type, value));
        }
        xml.append("</").append(name).append('>');
    }

    /** A record as it was read, for the reject port. */
    static void tree(StringBuilder xml, String name, @Nullable Object tree) {
        if (tree instanceof List<?> items) {
            for (Object item : items) tree(xml, name, item);
            return;
        }
        xml.append('<').append(name).append('>');
        if (tree instanceof Map<?, ?> members) {
            members.forEach((key, member) -> tree(xml, key.toString(), member));
        } else if (tree != null) {
            escape(xml, tree.toString());
        }
        xml.append("</").append(name).append('>');
    }

    private static void escape(StringBuilder xml, String text) {
        for (int i = 0; i < text.length(); i++) {
            switch (text.charAt(i)) {
                case '&' -> xml.append("&amp;");
                case '<' -> xml.append("&lt;");
                case '>' -> xml.append("&gt;");
                case '\n' -> xml.append("&#10;");
                case '\r' -> xml.append("&#13;");
                default -> xml.append(text.charAt(i));
            }
        }
    }
}
