package dev.abovo.sortmerge;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class KeysTest {
    private final Scratch scratch = new Scratch(new Ledger(0).grant(0), 4096);

    private long key(Word word, boolean descending, Collation collation, long value) {
        return Mem.word(
                Keys.build(
                        scratch,
                        new KeyPart[] {new KeyPart(word, descending, collation)},
                        new long[] {Columns.filled(scratch, value, 1)},
                        1),
                0);
    }

    private void assertOrder(Word word, long left, long right, int expected) {
        for (boolean descending : new boolean[] {false, true}) {
            long a = key(word, descending, Collation.MACHINE, left);
            long b = key(word, descending, Collation.MACHINE, right);
            int sign = descending ? -1 : 1;
            assertThat(Integer.signum(Text.compare(a, b))).isEqualTo(sign * Integer.signum(expected));
            assertThat(Integer.signum(Text.compare(a, key(word, descending, Collation.MACHINE, Word.NULL))))
                    .isEqualTo(sign);
            assertThat(Text.equal(Text.address(a), Text.address(b), Math.min(Text.length(a), Text.length(b))))
                    .as("one starts with the other")
                    .isEqualTo(expected == 0);
            if (expected == 0) assertThat(Keys.hash(a)).isEqualTo(Keys.hash(b));
        }
        scratch.close();
    }

    @Provide
    Arbitrary<BigDecimal> decimals() {
        BigInteger most = BigInteger.TEN.pow(39);
        Arbitrary<BigInteger> digits = Arbitraries.oneOf(
                Arbitraries.longs().between(-300, 300).map(BigInteger::valueOf),
                Arbitraries.longs().map(BigInteger::valueOf),
                Arbitraries.bigIntegers().between(most.negate(), most));
        return Combinators.combine(digits, Arbitraries.of(0, 0, 1, 2, 18, 19, 33))
                .as(BigDecimal::new);
    }

    @Property(seed = "2", tries = 3000)
    void numbersOrderByValue(@ForAll("decimals") BigDecimal left, @ForAll("decimals") BigDecimal right) {
        assertOrder(Word.NUMBER, Numbers.of(scratch, left), Numbers.of(scratch, right), left.compareTo(right));
        for (int more : new int[] {5, 20})
            assertOrder(
                    Word.NUMBER, Numbers.of(scratch, left), Numbers.of(scratch, left.setScale(left.scale() + more)), 0);
    }

    @Provide
    Arbitrary<String> strings() {
        return Arbitraries.strings().withChars(" a\0\1\2\3\u00ff").ofMaxLength(20);
    }

    @Property(seed = "3", tries = 3000)
    void textOrdersByBytesWithoutTrailingBlanks(@ForAll("strings") String left, @ForAll("strings") String right) {
        assertOrder(
                Word.TEXT,
                Text.of(scratch, left.getBytes(ISO_8859_1)),
                Text.of(scratch, right.getBytes(ISO_8859_1)),
                left.replaceAll(" +$", "").compareTo(right.replaceAll(" +$", "")));
    }

    @Property(seed = "4")
    void realsOrderByValue(@ForAll double left, @ForAll double right) {
        assertOrder(
                Word.PLAIN, Double.doubleToLongBits(left), Double.doubleToLongBits(right), Double.compare(left, right));
    }

    private List<String> sorted(Collation collation, String... words) {
        return Arrays.stream(words)
                .sorted((a, b) -> Text.compare(
                        key(Word.TEXT, false, collation, Text.of(scratch, a)),
                        key(Word.TEXT, false, collation, Text.of(scratch, b))))
                .toList();
    }

    @Test
    void collationsOrderDigitsThenLettersThenTheBlank() {
        String[] words = {"b", "a b", "B", "az", "a-c", "ab", "A", "9"};
        assertThat(sorted(Collation.MACHINE, words)).containsExactly("9", "A", "B", "a b", "a-c", "ab", "az", "b");
        assertThat(sorted(Collation.PHONEBOOK, words)).containsExactly("9", "A", "ab", "a-c", "az", "a b", "B", "b");
        assertThat(sorted(Collation.INDEX, words)).containsExactly("9", "A", "a-c", "ab", "az", "a b", "B", "b");
        scratch.close();
    }
}
