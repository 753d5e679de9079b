package dev.abovo.memory;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextTest {
    @Provide
    Arbitrary<String> strings() {
        return Arbitraries.strings().withChars("  ab\0\u00ff").ofMaxLength(40);
    }

    @Property(seed = "1", tries = 2000)
    void agreesWithJavaStrings(
            @ForAll("strings") String shared, @ForAll("strings") String left, @ForAll("strings") String right) {
        try (Grant grant = new Ledger(0).grant(0)) {
            Scratch scratch = new Scratch(grant, 1024);
            String one = shared + left;
            String other = shared + right;
            long a = Text.of(scratch, one.getBytes(ISO_8859_1));
            long b = Text.of(scratch, other.getBytes(ISO_8859_1));
            long start = Text.address(a);
            assertThat(Integer.signum(Text.compare(a, b))).isEqualTo(Integer.signum(one.compareTo(other)));
            assertThat(Text.equal(a, b)).isEqualTo(one.equals(other));
            assertThat(Text.trimmedLength(start, one.length()))
                    .isEqualTo(one.replaceAll(" +$", "").length());
            assertThat(Text.leadingBlanks(start, one.length()))
                    .isEqualTo(one.length() - one.replaceAll("^ +", "").length());
            assertThat(Text.holdsEither(start, one.length(), 'a' * Text.ONES, 0))
                    .isEqualTo(one.contains("a") || one.contains("\0"));
            long found = Text.search(start, start + one.length(), Text.of(scratch, right.getBytes(ISO_8859_1)));
            assertThat(found < 0 ? -1 : found - start).isEqualTo(one.indexOf(right));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 17, 253, 254, 255, 257, 65_534, 65_535, 70_000})
    void survivesPackingAtEveryLengthMark(int length) {
        try (Grant grant = new Ledger(0).grant(0)) {
            Scratch scratch = new Scratch(grant);
            BigDecimal wide = new BigDecimal("-1234567890123456789012345678.9012345678");
            Word[] words = {Word.TEXT, Word.NUMBER, Word.TEXT, Word.PLAIN};
            long[] values = {
                Text.of(scratch, "é".repeat(length / 2) + "x".repeat(length % 2)),
                Numbers.of(scratch, wide),
                Word.NULL,
                -31
            };
            long packed = Packing.pack(
                    scratch,
                    words,
                    Arrays.stream(values)
                            .map(word -> Columns.filled(scratch, word, 3))
                            .toArray(),
                    3);
            long[] columns = Packing.unpack(scratch, words, packed, 3);
            assertThat(Text.bytes(Mem.word(columns[0], 1))).hasSize(length).isEqualTo(Text.bytes(values[0]));
            assertThat(Numbers.big(Mem.word(columns[1], 1))).isEqualTo(wide);
            assertThat(Mem.word(columns[2], 1)).isEqualTo(Word.NULL);
            assertThat(Mem.word(columns[3], 1)).isEqualTo(-31);
        }
    }
}
