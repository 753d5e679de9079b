package dev.abovo.dml.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Demand;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class DmlCompilerTest {
    private static final RecordType FORMAT = Program.parse(SourceText.of(
                    "f.dml", "record string(',') k; decimal(','.2) v = NULL(''); date('YYYYMMDD')('\\n') d; end"))
            .format();
    private static final String TRANSFORM = """
            constant int LIMIT = 5; let int seen = 0;
            decimal("".2) r :: fee(decimal("") x) = begin r :1: if (x > LIMIT) x / 10; r :: 0; end;
            out :: reformat(in) = begin
              let int i; for (i, i < 3) seen = seen + i;
              switch (in.k) case "a": out.k :: string_pad(in.k, 3); default: out.k :: (string(2)) in.d; end
              out.v :: first_defined(fee(in.v), -1.5e2, [vector 1, 2][0]) * (seen % 7 == 0 ? 1 : ~2);
              out.d :: date_add_months(in.d + 1, is_valid(in)); out.* :: in.*;
            end;""";

    private static Transform compile(String transform) {
        return new DmlCompiler(false)
                .transform(
                        Program.parse(SourceText.of("t.xfr", transform)),
                        "reformat",
                        List.of(FORMAT),
                        new BitSet(),
                        FORMAT);
    }

    @Test
    void damagedTextCompilesOrGetsADiagnosticWithAPlace() {
        assertThat(compile(TRANSFORM).routine().isStateful()).isTrue();
        String[] words = TRANSFORM.splitWithDelimiters("\\w+|\\W", 0);
        SplittableRandom random = new SplittableRandom(12);
        int refused = 0;
        for (int i = 0; i < 5000; i++) {
            String[] damaged = words.clone();
            for (int change = random.nextInt(3); change >= 0; change--)
                damaged[random.nextInt(words.length)] = words[random.nextInt(words.length)];
            try {
                compile(String.join("", damaged));
            } catch (PlanError error) {
                assertThat(error.mistakes())
                        .allMatch(mistake ->
                                mistake.matches("t\\.xfr:\\d+:\\d+: .+") && !mistake.contains("too large to compile"));
                refused++;
            }
        }
        assertThat(refused).isBetween(1000, 4900);
    }

    @Test
    void reportsEveryBadRuleWithTheNearestName() {
        assertThatThrownBy(
                        () -> compile(
                                "out :: reformat(in) = begin\n  out.k :: string_upcas(in.k);\n  out.v :: v;\n  out.d :: in.v;\nend;"))
                .hasMessage("""
                t.xfr:2:12: unknown function 'string_upcas'; did you mean 'string_upcase'?
                t.xfr:3:12: unknown name 'v'; did you mean 'in.v'?
                t.xfr:4:7: a decimal cannot become a date; go through string("") for its digits, or through int for its day number (in the rule for 'd')""");
    }

    @Test
    void readsOnlyTheFieldsThatRulesUseOrConsumersWant() {
        Transform transform = compile("out :: reformat(in) = begin out.v :: in.v * 2; out.* :: in.*; end;");
        assertThat(transform.demand(0, new Demand()).columns()).containsExactly(1);
        assertThat(transform.demand(0, new Demand().add(2)).columns()).containsExactly(1, 2);
    }
}
