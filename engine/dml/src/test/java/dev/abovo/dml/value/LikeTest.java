package dev.abovo.dml.value;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class LikeTest {
    private final SplittableRandom random = new SplittableRandom(13);

    @Test
    void agreesWithARegularExpression() {
        try (Grant grant = new Ledger(0).grant(0)) {
            Scratch scratch = new Scratch(grant, 1024);
            for (int i = 0; i < 20_000; i++) {
                String text = drawn("aaabbcé€", 20);
                String pattern = drawn("abcé%%%_", 7);
                assertThat(StringFunctions.stringLike(scratch, Text.of(scratch, text), Text.of(scratch, pattern)))
                        .as("%s like %s", text, pattern)
                        .isEqualTo(text.matches(pattern.replace('_', '.').replace("%", ".*")) ? 1 : 0);
            }
        }
    }

    private String drawn(String alphabet, int longest) {
        StringBuilder text = new StringBuilder();
        for (int left = random.nextInt(longest + 1); left > 0; left--)
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        return text.toString();
    }
}
