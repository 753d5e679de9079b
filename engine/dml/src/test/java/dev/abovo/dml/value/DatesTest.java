package dev.abovo.dml.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.dml.type.DatePattern;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatesTest {
    private static final LocalDate ZERO = LocalDate.of(1900, 1, 1);

    private final Scratch scratch = new Scratch(new Ledger(0).grant(0), 4096);

    private static Codec codec(Kind kind, String pattern) {
        return Codec.of(new FieldType(
                kind,
                FieldType.VARIABLE,
                ",",
                FieldType.ANY_SCALE,
                Set.of(),
                new DatePattern(pattern, DatePattern.CENTURY),
                null));
    }

    @Test
    void everyDayEqualsJavaTime() {
        assertThat(ZERO.plusDays(Days.FIRST)).isEqualTo("0001-01-01");
        assertThat(ZERO.plusDays(Days.LAST)).isEqualTo("9999-12-31");
        assertThat(LongStream.rangeClosed(Days.FIRST, Days.LAST).filter(days -> {
                    LocalDate date = ZERO.plusDays(days);
                    int civil = Days.civil(days);
                    return Days.of(date.getYear(), date.getMonthValue(), date.getDayOfMonth()) != days
                            || !date.equals(LocalDate.of(Days.year(civil), Days.month(civil), Days.day(civil)));
                }))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "YYYY-MM-DD, uuuu-MM-dd",
        "YYYYMMDD, uuuuMMdd",
        "DD/MM/YYYY, dd/MM/uuuu",
        "DD-MMM-YYYY, dd-MMM-uuuu",
        "YYYYJJJ, uuuuDDD"
    })
    void datesAndDamagedDatesReadAsJavaTimeReadsThem(String pattern, String javaPattern) {
        Codec codec = codec(Kind.DATE, pattern);
        DateTimeFormatter formatter =
                DateTimeFormatter.ofPattern(javaPattern, Locale.ENGLISH).withResolverStyle(ResolverStyle.STRICT);
        SplittableRandom random = new SplittableRandom(10);
        for (int i = 0; i < 20_000; i++, scratch.close()) {
            long days = i % 4 == 0 ? random.nextLong(Days.FIRST, Days.LAST) : random.nextInt(-400, 94_000);
            char[] text = formatter.format(ZERO.plusDays(days)).toCharArray();
            assertThat(Text.string(
                            Mem.word(codec.encodeAll(scratch, Columns.filled(scratch, Numbers.whole(days), 1), 1), 0)))
                    .isEqualTo(new String(text));
            if (i % 2 == 0) text[random.nextInt(text.length)] = "0123456789:/ ".charAt(random.nextInt(13));
            long read = Mem.word(
                    codec.decodeAll(scratch, Columns.filled(scratch, Text.of(scratch, new String(text)), 1), 1), 0);
            assertThat(read).as(new String(text)).isEqualTo(expected(formatter, new String(text)));
        }
    }

    private static long expected(DateTimeFormatter formatter, String text) {
        try {
            LocalDate date = LocalDate.parse(text, formatter);
            return date.getYear() < 1 ? Word.BAD : Numbers.whole(ChronoUnit.DAYS.between(ZERO, date));
        } catch (DateTimeParseException invalid) {
            return Word.BAD;
        }
    }

    @Property(seed = "11")
    void datetimesEqualJavaTime(@ForAll long noise) {
        Codec codec = codec(Kind.DATETIME, "YYYY-MM-DD HH24:MI:SS.NNNNNN");
        long micros = new SplittableRandom(noise).nextLong(Days.FIRST * Days.MICROS, (Days.LAST + 1) * Days.MICROS);
        String text = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS")
                .format(ZERO.atStartOfDay().plus(micros, ChronoUnit.MICROS));
        assertThat(Text.string(codec.encode(scratch, Numbers.whole(micros)))).isEqualTo(text);
        assertThat(codec.decode(scratch, Text.of(scratch, text))).isEqualTo(Numbers.whole(micros));
        scratch.close();
    }
}
