package dev.abovo.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class DelimiterScannerTest {
    @Provide
    Arbitrary<String> chunks() {
        return Arbitraries.oneOf(
                Arbitraries.strings().withChars(",\n").ofMaxLength(200),
                Arbitraries.strings().withChars("abcdef-\u008a\u00ac,\n").ofMaxLength(300));
    }

    @Property(seed = "13")
    void bothFindWhatAByteLoopFinds(@ForAll("chunks") String chunk) {
        int[] expected = IntStream.range(0, chunk.length())
                .filter(at -> ",\n".indexOf(chunk.charAt(at)) >= 0)
                .toArray();
        try (Grant grant = new Ledger(0).grant(0)) {
            Scratch scratch = new Scratch(grant, 4096);
            long text = Text.of(scratch, (chunk + "\n,\n,").getBytes(ISO_8859_1));
            long offsets = scratch.allocate(4L * chunk.length());
            for (DelimiterScanner scanner : List.of(new DelimiterScanner.Portable(), DelimiterScanner.vectors())) {
                long found = scanner.scan(Text.address(text), chunk.length(), ',', offsets);
                assertThat(IntStream.range(0, (int) found)
                                .map(i -> Mem.getInt(offsets + 4L * i))
                                .toArray())
                        .isEqualTo(expected);
                assertThat(found >>> 32)
                        .isEqualTo(chunk.chars().filter(c -> c == '\n').count());
            }
        }
    }
}
