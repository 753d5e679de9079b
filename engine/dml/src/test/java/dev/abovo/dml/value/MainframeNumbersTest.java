package dev.abovo.dml.value;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class MainframeNumbersTest {
    private final SplittableRandom random = new SplittableRandom(3);
    private final Grant grant = new Ledger(0).grant(0);
    private final Scratch scratch = new Scratch(grant);

    @AfterEach
    void free() {
        grant.close();
    }

    private static Codec codec(String type) {
        return Codec.of(Program.parse(SourceText.of("f", "record " + type + " x; end"))
                .format()
                .field(0)
                .type());
    }

    private void check(String type, BigDecimal value, String hex) {
        Codec codec = codec(type);
        assertThat(HexFormat.of()
                        .formatHex(Text.bytes(codec.encode(scratch, codec.fit(scratch, Numbers.of(scratch, value))))))
                .as("%s as %s", value, type)
                .isEqualTo(hex);
        assertThat(Numbers.big(
                        codec.parse(scratch, Text.of(scratch, HexFormat.of().parseHex(hex)))))
                .as("%s as %s", hex, type)
                .isEqualByComparingTo(value);
        byte[] damaged = HexFormat.of().parseHex(hex);
        damaged[random.nextInt(damaged.length)] = (byte) random.nextInt(256);
        long stored = Columns.filled(scratch, Text.of(scratch, HexFormat.of().parseHex(hex)), 4);
        Mem.setWord(stored, 1, Text.of(scratch, damaged));
        Mem.setWord(stored, 2, Word.NULL);
        long values = codec.decodeAll(scratch, stored, 4);
        assertThat(Numbers.big(Mem.word(values, 3)))
                .as("%s as a column of %s", hex, type)
                .isEqualByComparingTo(value);
        assertThat(Mem.word(values, 2)).isEqualTo(Word.NULL);
        assertThat(Numbers.big(Mem.word(values, 1))).isEqualTo(Numbers.big(codec.decode(scratch, Mem.word(stored, 1))));
    }

    @Test
    void bytesThatAreNotOfAMultiByteSetSurviveAsPrivateCharacters() {
        long text = codec("shift_jis string(\",\")")
                .decode(scratch, Text.of(scratch, HexFormat.of().parseHex("82a0ff41")));
        assertThat(Text.string(text)).isEqualTo("あ\uf7ffA");
    }

    @Test
    void everyWidthIsSpeltAsItsDigitsAndSign() {
        for (int i = 0; i < 760; i++, scratch.reset()) {
            int count = 1 + i % 38;
            int scale = random.nextInt(count + 1);
            int zeros = random.nextBoolean() ? 0 : random.nextInt(count);
            String digits = "0".repeat(zeros)
                    + random.ints(count - zeros, 0, 10)
                            .mapToObj(Integer::toString)
                            .collect(Collectors.joining());
            BigDecimal value = new BigDecimal(new BigInteger((random.nextBoolean() ? "-" : "") + digits), scale);
            String sign = value.signum() < 0 ? "d" : "c";
            String size = "decimal(" + count + "," + scale;
            String zones = digits.replaceAll("\\w", "f$0");
            check("packed " + size + ")", value, (count % 2 == 0 ? "0" : "") + digits + sign);
            check("packed " + size + ", stripped)", value.abs(), (count % 2 == 0 ? "" : "0") + digits);
            check(
                    "ebcdic " + size + ", zoned)",
                    value,
                    zones.substring(0, 2 * count - 2) + sign + digits.charAt(count - 1));
            check("ebcdic " + size + ", zoned, sign_leading)", value, sign + zones.substring(1));
            check("ebcdic unsigned " + size + ", zoned)", value.abs(), zones);
            check(
                    "decimal(" + (count + 1) + "," + scale + ", zoned, sign_separate)",
                    value,
                    digits.replaceAll("\\w", "3$0") + (value.signum() < 0 ? "2d" : "2b"));
            long tooLarge = Numbers.of(scratch, BigDecimal.TEN.pow(count).movePointLeft(scale));
            assertThatThrownBy(() -> codec("packed " + size + ")").fit(scratch, tooLarge))
                    .hasMessageContaining("too large");
        }
    }

    @Test
    void aNibbleThatIsNoDigitIsNeverRead() {
        for (int count = 1; count < 38; count += 2) {
            Codec packed = codec("packed decimal(" + count + ")");
            Codec zoned = codec("ebcdic decimal(" + count + ", zoned)");
            for (int place = 0; place < count; place++) {
                String digits = "0".repeat(place) + "abcdef".charAt(random.nextInt(6)) + "0".repeat(count - place - 1);
                assertThat(packed.decode(
                                scratch, Text.of(scratch, HexFormat.of().parseHex(digits + "c"))))
                        .as(digits)
                        .isEqualTo(Word.BAD);
                assertThat(zoned.decode(
                                scratch, Text.of(scratch, HexFormat.of().parseHex(digits.replaceAll("\\w", "f$0")))))
                        .as(digits)
                        .isEqualTo(Word.BAD);
            }
        }
    }

    @Test
    void anEightByteHexadecimalRealHoldsEveryDoubleInItsRange() {
        Codec codec = codec("ibm real(8)");
        for (int i = 0; i < 1000; i++) {
            long real = Reals.word(Math.scalb(random.nextDouble(-1, 1), random.nextInt(-200, 200)));
            assertThat(codec.decode(scratch, codec.encode(scratch, real))).isEqualTo(real);
        }
    }
}
