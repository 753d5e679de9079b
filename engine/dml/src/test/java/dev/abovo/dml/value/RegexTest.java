package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegexTest {
    private static final List<String> ATOMS =
            List.of("a", "b", "c", ".", "[ab]", "[^a]", "\\d", "\\w", "\\.", "[a-c&&[^b]]", "é", "^", "$", "\\b");
    private static final List<String> REPEATS =
            List.of("", "", "", "", "*", "+", "?", "{2}", "{0,2}", "{1,}", "*?", "++");

    private final SplittableRandom random = new SplittableRandom(6);
    private final Grant grant = new Ledger(0).grant(0);
    private final Scratch scratch = new Scratch(grant);

    @AfterEach
    void free() {
        grant.close();
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String pattern(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int left = random.nextInt(4); left > 0; left--) {
            pattern.append(
                    depth > 0 && random.nextInt(3) == 0
                            ? pick(List.of("(", "(", "(?:")) + pattern(depth - 1) + pick(List.of(")", ")", ")?"))
                            : pick(ATOMS) + pick(REPEATS));
        }
        return random.nextInt(4) == 0 ? pattern + "|" + pattern(depth - 1) : pattern.toString();
    }

    @Test
    void findsWhatTheJdkFindsInStrings() {
        int simple = 0;
        for (int i = 0; i < 1500; i++, scratch.reset()) {
            Pattern pattern = Pattern.compile(pattern(2), Search.FLAGS);
            if (SimplePattern.of(pattern) != null) simple++;
            Regex regex = new Regex(pattern.pattern().getBytes(UTF_8));
            StringBuilder replacement = new StringBuilder("<");
            for (int group = 0; group <= Math.min(9, pattern.matcher("").groupCount()); group++)
                replacement.append('$').append(group).append(',');
            for (int round = 0; round < 8; round++) {
                StringBuilder text = new StringBuilder();
                for (int left = random.nextInt(9); left > 0; left--)
                    text.append("aaabbc1.\né".charAt(random.nextInt(round < 3 ? 10 : 9)));
                long replaced = regex.reReplace(
                        scratch,
                        Text.of(scratch, text.toString()),
                        Word.NULL,
                        Text.of(scratch, replacement.toString()));
                assertThat(Text.string(replaced))
                        .as("%s in %s", pattern, text)
                        .isEqualTo(pattern.matcher(text).replaceAll(replacement.toString()));
            }
        }
        assertThat(simple).isBetween(300, 1200);
    }

    @Test
    void anEmptyMatchNeverSplitsACharacter() {
        long replaced = new Regex("x*".getBytes(UTF_8))
                .reReplace(scratch, Text.of(scratch, "😀"), Word.NULL, Text.of(scratch, "#"));
        assertThat(Text.string(replaced)).isEqualTo("#😀#");
    }

    @ParameterizedTest
    @ValueSource(strings = {"(.*a){20}b", "((a+)+)+\\1b", "(a|b)*?(a|b)*(a|b)*c"})
    void aSearchThatWouldNotEndRejectsItsRecord(String pattern) {
        Regex regex = new Regex(null);
        long text = Text.of(scratch, "é" + "a".repeat(5000));
        assertThatThrownBy(() -> regex.reIndex(scratch, text, Text.of(scratch, pattern)))
                .isInstanceOf(RecordError.class)
                .hasMessageContaining("too many steps");
    }

    @Test
    void soDoesOneForASimplePatternThatReadsNoCharacters() {
        Regex regex = new Regex(("(|)".repeat(60) + "b").getBytes(UTF_8));
        assertThatThrownBy(() -> regex.reIndex(scratch, Text.of(scratch, ""), Word.NULL))
                .hasMessageContaining("too many steps");
    }
}
