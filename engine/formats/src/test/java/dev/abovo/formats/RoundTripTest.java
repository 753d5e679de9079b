package dev.abovo.formats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Days;
import dev.abovo.dml.value.Nested;
import dev.abovo.dml.value.Reals;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Any format and any values that it can hold survive being written and read. */
class RoundTripTest {
    /** A type's text, and a source of values for it: strings, numbers, and lists of values. */
    private record Sample(String type, Supplier<Object> values) {}

    private static final Object ABSENT = "absent";

    private final SplittableRandom random = new SplittableRandom(2027);
    private final Grant grant = new Ledger(0).grant(0);
    private final Scratch scratch = new Scratch(grant);
    private boolean textOnly;

    @AfterEach
    void free() {
        grant.close();
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private String letters(String alphabet, int count) {
        return random.ints(count, 0, alphabet.length())
                .mapToObj(i -> alphabet.substring(i, i + 1))
                .collect(Collectors.joining());
    }

    private Sample scalar() {
        String charset = textOnly
                ? pick("", "iso_8859_1 ")
                : pick("", "ebcdic ", "unicode ", "charset('IBM1047') ", "iso_8859_1 ");
        String delimiter = pick("','", "'|~'", "''");
        int digits = random.nextInt(1, 30);
        int scale = random.nextInt(digits);
        Supplier<Object> number = () -> new BigDecimal(
                new BigInteger(pick("", "-") + letters("0123456789", random.nextInt(1, digits + 1))), scale);
        return switch (random.nextInt(textOnly ? 7 : 10)) {
            case 0 -> new Sample(charset + "string(" + delimiter + ")", () -> letters("abé Z", random.nextInt(20)));
            case 1 ->
                new Sample(
                        (charset.isEmpty() ? "utf8 " : charset) + "string(" + digits + ")",
                        () -> letters("abé,", digits));
            case 2 -> new Sample(charset + "string(" + prefix() + ")", () -> letters("aé,|", random.nextInt(20)));
            case 3 -> new Sample(charset + "decimal(" + delimiter + pick(".", ",") + scale + ")", number);
            case 4 ->
                new Sample(
                        charset + "decimal(" + (digits + 3) + "," + scale + pick("", ", zerofill", ", sign_explicit")
                                + ")",
                        number);
            case 5 ->
                new Sample(
                        charset + "date('" + pick("YYYYMMDD", "DD MMM YYYY", "YYYYJJJ") + "')" + pick("", "(',')"),
                        () -> BigDecimal.valueOf(random.nextLong(Days.FIRST, Days.LAST)));
            case 6 ->
                new Sample(
                        (textOnly ? "" : pick("", "ebcdic ")) + "decimal(" + (digits + 1) + "," + scale + ", zoned"
                                + pick("", ", sign_leading", ", sign_separate", ", ascii_sign") + ")",
                        number);
            case 7 -> new Sample("packed decimal(" + digits + "," + scale + ")", number);
            case 8 ->
                new Sample(
                        pick("", "big endian ") + "integer(" + random.nextInt(3, 9) + ",2)",
                        () -> BigDecimal.valueOf(random.nextInt(-8_388_608, 8_388_608), 2));
            default ->
                new Sample(
                        pick("", "big endian ", "ibm ") + pick("real(4)", "real(8)"),
                        () -> random.nextInt(-99_999, 99_999) / 8.0);
        };
    }

    private String prefix() {
        return textOnly ? pick("decimal(2)", "decimal(':')") : pick("int", "big endian short", "packed decimal(3)");
    }

    private List<Object> items(Sample item, int count) {
        return Stream.generate(item.values()).limit(count).toList();
    }

    private Sample any(int depth) {
        if (depth == 0 || random.nextInt(3) > 0) return scalar();
        if (random.nextBoolean()) return record(depth - 1, "");
        Sample item = random.nextBoolean() ? scalar() : record(depth - 1, "");
        if (random.nextBoolean()) return new Sample(item.type() + "[2]", () -> items(item, 2));
        // An item of binary bytes could start with the delimiter.
        String size = textOnly && random.nextBoolean() ? "delimiter == '#'" : prefix();
        return new Sample(item.type() + "[" + size + "]", () -> items(item, random.nextInt(4)));
    }

    /** Its first field counts its vectors, and chooses between its branches. */
    private Sample record(int depth, String last) {
        StringBuilder text = new StringBuilder("record decimal(1) n; ");
        List<IntFunction<Object>> fields = new ArrayList<>(List.of(BigDecimal::valueOf));
        for (int i = random.nextInt(1, 5); i > 0; i--) {
            int form = random.nextInt(5);
            Sample one = form == 0 ? scalar() : any(depth);
            if (form == 0) {
                text.append(one.type()).append("[n] a").append(i).append("; ");
                fields.add(n -> items(one, n));
            } else if (form == 1) {
                Sample other = any(depth);
                text.append(
                        "if (n > 1) " + one.type() + " a" + i + "; else if (n == 1) " + other.type() + " b" + i + "; ");
                fields.add(n -> n > 1 ? one.values().get() : ABSENT);
                fields.add(n -> n == 1 ? other.values().get() : ABSENT);
            } else {
                text.append(one.type()).append(" a").append(i).append("; ");
                fields.add(_ -> one.values().get());
            }
        }
        if (!last.isEmpty()) fields.add(_ -> "last");
        return new Sample(text + last + " end", () -> {
            int n = random.nextInt(4);
            return fields.stream().map(field -> field.apply(n)).toList();
        });
    }

    private long word(FieldType type, Object value) {
        if (value.equals(ABSENT)) return Word.NULL;
        if (value instanceof String text) return Text.of(scratch, text);
        if (value instanceof Double real) return Reals.word(real);
        if (!(value instanceof List<?> items)) return Numbers.of(scratch, (BigDecimal) value);
        long column = scratch.column(items.size());
        for (int i = 0; i < items.size(); i++) Mem.setWord(column, i, word(itemType(type, i), items.get(i)));
        return type.kind() == Kind.VECTOR
                ? Nested.vector(scratch, type.items().kind().word(), column, items.size())
                : Nested.record(scratch, type.members().words(), column);
    }

    private static FieldType itemType(FieldType type, int index) {
        return type.kind() == Kind.VECTOR
                ? type.items()
                : type.members().field(index).type();
    }

    private Object value(FieldType type, long word) {
        if (word == Word.NULL) return ABSENT;
        if (type.kind() == Kind.STRING) return Text.string(word);
        if (type.kind() == Kind.REAL) return Reals.value(word);
        if (!type.kind().isNested()) return Numbers.big(word);
        return IntStream.range(0, Nested.count(word))
                .mapToObj(i -> value(
                        itemType(type, i),
                        Nested.get(scratch, itemType(type, i).kind().word(), word, i)))
                .toList();
    }

    private static RecordType parse(String text) {
        return Program.parse(SourceText.of("format", text)).format();
    }

    @Test
    void valuesComeBack() {
        for (int round = 0; round < 250; round++, scratch.reset()) {
            textOnly = random.nextBoolean();
            Sample sample = record(2, textOnly ? "string('\\n') last;" : "");
            RecordType format = parse(sample.type());
            assertThat(parse(format.toString()).sameAs(format))
                    .as("%s as %s", sample.type(), format)
                    .isTrue();
            assertThat(format.isLines() || !textOnly).as(sample.type()).isTrue();
            List<Object> records = items(sample, 5);
            RecordCodec codec = new RecordCodec(format);
            ColumnBatch batch = new ColumnBatch(codec, scratch, records.size(), true);
            for (int field = 0; field < format.size(); field++) {
                long column = scratch.column(records.size());
                for (int row = 0; row < records.size(); row++)
                    Mem.setWord(column, row, word(format.field(field).type(), ((List<?>) records.get(row)).get(field)));
                batch.withValues(field, column);
            }
            Chunk chunk = codec.writer().write(batch);
            assertThat(codec.parser().boundary(scratch, chunk.address(), chunk.end(), chunk.end()))
                    .isEqualTo(chunk.end());
            Batch read = codec.parser().parse(scratch, chunk, 0).batch();
            assertThat(IntStream.range(0, read.size())
                            .<Object>mapToObj(row -> IntStream.range(0, format.size())
                                    .mapToObj(field ->
                                            value(format.field(field).type(), Mem.word(read.values(field), row)))
                                    .toList()))
                    .as(sample.type())
                    .isEqualTo(records);
        }
    }
}
