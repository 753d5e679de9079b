package dev.abovo.dml.compile;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class DiagnosticsTest {
    private static final String TEXT = """
            constant int N = 2;
            type part_t = record ebcdic string(N) code = "x"; packed decimal(5,2) cost = NULL(0); end;
            metadata type = record
              string(1) kind; decimal(1) n;
              part_t[n] parts; string(",")[delimiter == ";"] words; unicode string(short) name;
              union string(4) raw; decimal(4, zoned) num; end u;
              if (kind == "H") date("YYYYMMDD") day; else if (u.num > N) begin big endian integer(4,2)[N][int] grid; end
              decimal("") twice() = n * 2;
            end;
            r :: depth(v, i) = begin r :: if (i < length_of(v)) depth(v, i + 1) + 1 else 0; end;
            part_t p :: part(c) = begin p.code :: c; end;
            out :: reformat(in) = begin
              let part_t[int] found = allocate();
              begin block b for (let int i, i < in.n) begin if (i member [vector 3, 4]) exit b; found[i].cost = in.twice; end end block b
              out.parts :: vector_sort(vector_append(found, part("ab")), {cost descending});
              out.words :: for (i, i < depth(in.words, 0)) : re_replace(printf("%d", i), "[0-9]+", in.name);
              out.u.num :: size_of(reinterpret_as(string(1)[2], [record a 1 b in.day]));
              out.* :: in.*;
            end;""";

    private static RecordType format(String text) {
        return Program.parse(SourceText.of("t.dml", text)).format();
    }

    private static Transform compile(String text) {
        Program program = Program.parse(SourceText.of("t.xfr", text));
        return new DmlCompiler(false)
                .transform(program, "reformat", List.of(program.format()), new BitSet(), program.format());
    }

    @Test
    void damagedFormatsAndProgramsCompileOrGetADiagnosticWithAPlace() {
        assertThat(compile(TEXT).routine().isStateful()).isFalse();
        String[] words = Stream.of(TEXT.splitWithDelimiters("\\w+|\\W", 0))
                .filter(word -> !word.isEmpty())
                .toArray(String[]::new);
        int[] names = IntStream.range(0, words.length)
                .filter(i -> words[i].matches("\\w+"))
                .toArray();
        SplittableRandom random = new SplittableRandom(7);
        for (int i = 0; i < 1200; i++) {
            String[] damaged = words.clone();
            int place = i % 3 == 0 ? random.nextInt(words.length) : names[random.nextInt(names.length)];
            damaged[place] = words[i % 3 == 0 ? random.nextInt(words.length) : names[random.nextInt(names.length)]];
            String text = String.join("", damaged);
            try {
                compile(text);
            } catch (PlanError error) {
                assertThat(error.mistakes())
                        .as(text)
                        .allMatch(mistake ->
                                mistake.matches("t\\.xfr:\\d+:\\d+: .+") && !mistake.contains("too large to compile"));
            }
        }
    }

    @Test
    void limitsAreRefusedAtOnce() {
        assertThatThrownBy(() -> format("record ".repeat(5000))).hasMessageContaining("64 deep");
        assertThatThrownBy(() -> format("record int" + "[1]".repeat(5000) + " v; end"))
                .hasMessageContaining("64 deep");
        assertThatThrownBy(() -> format("record long[9999][9999] v; end")).hasMessageContaining("256 MiB");
        String doubling = IntStream.range(0, 60)
                .mapToObj(i -> "type t" + (i + 1) + " = record t" + i + " a, b; end;")
                .collect(Collectors.joining());
        assertThatThrownBy(() -> format("type t0 = string(',');" + doubling)).hasMessageContaining("100000 fields");
        assertThatThrownBy(() -> format("record string(“,”) a; end"))
                .hasMessageStartingWith("t.dml:1:15: a curly quote");
    }

    @Test
    void theDeepestRecordCompiles() {
        String deep = "record ".repeat(60) + "int n = 1; " + "end r; ".repeat(59) + "end;";
        assertThat(compile(deep + "out :: reformat(in) = begin end;").routine().isStateful())
                .isFalse();
    }
}
