package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.LongSupplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Assume;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DecimalsTest {
    private final Scratch scratch = new Scratch(new Ledger(0).grant(0), 4096);

    /** Digits cluster around the sizes at which the arithmetic changes its method. */
    @Provide
    Arbitrary<BigDecimal> decimals() {
        Arbitrary<BigInteger> digits = Combinators.combine(
                        Arbitraries.of(
                                0, 7, 20, 26, 27, 31, 32, 53, 54, 57, 58, 59, 62, 63, 64, 65, 90, 96, 112, 120, 123,
                                126, 127, 128),
                        Arbitraries.longs(),
                        Arbitraries.of(true, false))
                .as((bits, noise, near) -> near
                        ? BigInteger.ONE.shiftLeft(bits).add(BigInteger.valueOf(noise % 3))
                        : new BigInteger(bits + 1, new Random(noise)));
        return Combinators.combine(
                        digits, Arbitraries.of(true, false), Arbitraries.of(0, 0, 1, 2, 2, 4, 7, 8, 17, 19, 30, 31))
                .as((value, negative, scale) -> new BigDecimal(negative ? value.negate() : value, scale));
    }

    /** The rule for results: 38 digits, of which only the fraction's may be rounded away. */
    private void assertExact(LongSupplier operation, BigDecimal exact) {
        int whole = exact.abs().toBigInteger().signum() == 0
                ? 0
                : exact.abs().toBigInteger().toString().length();
        if (whole > 38) {
            assertThatThrownBy(operation::getAsLong).isInstanceOf(RecordError.class);
        } else {
            assertThat(Numbers.big(operation.getAsLong()))
                    .isEqualByComparingTo(exact.setScale(38 - whole, RoundingMode.HALF_UP));
        }
    }

    @Property(seed = "6", tries = 20_000)
    void arithmeticEqualsBigDecimal(@ForAll("decimals") BigDecimal left, @ForAll("decimals") BigDecimal right) {
        long a = Numbers.of(scratch, left);
        long b = Numbers.of(scratch, right);
        assertExact(() -> Decimals.add(scratch, a, b), left.add(right));
        assertExact(() -> Decimals.subtract(scratch, a, b), left.subtract(right));
        assertExact(() -> Decimals.multiply(scratch, a, b), left.multiply(right));
        assertThat(Long.signum(Decimals.compare(a, b))).isEqualTo(left.compareTo(right));
        if (right.signum() != 0) {
            BigDecimal quotient = left.divide(right, 18, RoundingMode.DOWN);
            assertExact(() -> Decimals.divide(scratch, a, b), quotient);
            assertExact(() -> Decimals.quotient(scratch, a, b), left.divideToIntegralValue(right));
            assertExact(() -> Decimals.remainder(scratch, a, b), left.remainder(right));
            if (quotient.precision() <= 38)
                assertExact(
                        () -> Decimals.divideAndRound(scratch, a, b, 2), quotient.setScale(2, RoundingMode.HALF_UP));
        }
        scratch.close();
    }

    @Property(seed = "7", tries = 5000)
    void roundingEqualsBigDecimal(@ForAll("decimals") BigDecimal value) {
        for (RoundingMode mode : List.of(
                RoundingMode.HALF_UP,
                RoundingMode.HALF_EVEN,
                RoundingMode.UP,
                RoundingMode.DOWN,
                RoundingMode.FLOOR,
                RoundingMode.CEILING)) {
            for (int scale : new int[] {-2, 0, 1, 3, 20}) {
                assertThat(Numbers.big(Decimals.rescale(scratch, Numbers.of(scratch, value), scale, mode)))
                        .isEqualByComparingTo(value.setScale(scale, mode));
            }
        }
        scratch.close();
    }

    /** The bytes matter too, since rows that hold them are packed and compared. */
    @Property(seed = "10", tries = 5000)
    void sumsAndShortestFormsHaveBigDecimalsScaleAndBytes(
            @ForAll("decimals") BigDecimal left, @ForAll("decimals") BigDecimal right) {
        long a = Numbers.of(scratch, left);
        assertSame(Numbers.sum(scratch, a, Numbers.of(scratch, right)), left.add(right));
        assertSame(Decimals.negate(scratch, a), left.negate());
        assertSame(
                Decimals.shortest(scratch, Numbers.of(scratch, left.setScale(left.scale() + 3))),
                left.stripTrailingZeros());
        scratch.close();
    }

    private void assertSame(long number, BigDecimal expected) {
        long model = Numbers.of(scratch, expected);
        if (Word.isWide(model) && Word.isWide(number)) {
            assertThat(Mem.read(Word.wideAddress(number), Word.WIDE_BYTES))
                    .isEqualTo(Mem.read(Word.wideAddress(model), Word.WIDE_BYTES));
        } else {
            assertThat(number).isEqualTo(model);
        }
    }

    /** Long enough for each guess about a column to be made, dropped, and left for the next. */
    @Property(seed = "11", tries = 500)
    void columnsSurviveAChangeOfStyle(@ForAll long seed) {
        Random random = new Random(seed);
        List<BigDecimal> values = new ArrayList<>();
        for (int stretch = 0, scale = random.nextInt(4); stretch < 4; stretch++) {
            int bits = 1 + random.nextInt(60);
            int oddOnes = random.nextInt(8);
            for (int row = 0; row < 50; row++) {
                BigDecimal value = new BigDecimal(
                        new BigInteger(bits, random), random.nextInt(32) < oddOnes ? random.nextInt(10) : scale);
                values.add(random.nextInt(16) < oddOnes ? value.negate() : value);
            }
        }
        long numbers = scratch.column(values.size());
        for (int row = 0; row < values.size(); row++) Mem.setWord(numbers, row, Numbers.of(scratch, values.get(row)));
        long texts = DecimalText.formatAll(scratch, numbers, values.size());
        long parsed = Codec.of(FieldType.DECIMAL).decodeAll(scratch, texts, values.size());
        for (int row = 0; row < values.size(); row++) {
            assertThat(Text.string(Mem.word(texts, row)))
                    .isEqualTo(values.get(row).toPlainString());
            assertThat(Numbers.big(Mem.word(parsed, row))).isEqualTo(values.get(row));
        }
        scratch.close();
    }

    @Property(seed = "8", tries = 5000)
    void textEqualsBigDecimalsInAnyCompany(
            @ForAll("decimals") BigDecimal first, @ForAll("decimals") BigDecimal second) {
        Assume.that(second.precision() <= 38);
        long numbers = Columns.filled(scratch, Numbers.of(scratch, first), 2);
        Mem.setWord(numbers, 1, Numbers.of(scratch, second));
        long texts = DecimalText.formatAll(scratch, numbers, 2);
        assertThat(Text.string(Mem.word(texts, 1))).isEqualTo(second.toPlainString());
        assertThat(Text.string(DecimalText.format(scratch, Mem.word(numbers, 1))))
                .isEqualTo(second.toPlainString());
        assertThat(Numbers.big(Mem.word(Codec.of(FieldType.DECIMAL).decodeAll(scratch, texts, 2), 1)))
                .isEqualTo(second);
        scratch.close();
    }

    @Provide
    Arbitrary<String> nearlyNumbers() {
        return Arbitraries.strings().withChars("000123456789..-+ /:,\u00b1").ofMaxLength(22);
    }

    @Property(seed = "9", tries = 10_000)
    void onlyNumbersAreValid(@ForAll("nearlyNumbers") String text, @ForAll boolean padded) {
        Codec codec =
                Codec.of(padded ? new FieldType(Kind.DECIMAL, 20, "", 2, Set.of(), null, null) : FieldType.DECIMAL);
        for (String neighbour : List.of("1", "1.5", "1.25", "1.1234567", "123456789", "1234567.25")) {
            long texts = Columns.filled(scratch, Text.of(scratch, neighbour), 12);
            Mem.setWord(texts, 11, Text.of(scratch, text.getBytes(ISO_8859_1)));
            long numbers = codec.decodeAll(scratch, texts, 12);
            assertThat(Numbers.big(Mem.word(numbers, 10))).isEqualTo(neighbour);
            long number = Mem.word(numbers, 11);
            if (text.matches(" *[-+]?(\\d+\\.?\\d*|\\.\\d+) *")) {
                assertThat(Numbers.big(number)).isEqualByComparingTo(text.strip());
            } else {
                assertThat(number).isEqualTo(Word.BAD);
            }
        }
        scratch.close();
    }
}
