package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.lineage.Impact;
import dev.abovo.compiler.lineage.Lineage;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each plan's lineage must be is worked out by hand from its rules. */
class LineageTest {
    private static final String SOURCE = """
            src: {type: input-file, path: in.dat, format: 'record string(",") k; decimal(",") a; decimal(",") b; decimal("\\n") c; end'}
            """;
    private static final String RESULT = "format: 'record decimal(\",\") x; decimal(\"\\n\") y; end'";

    @TempDir
    Path folder;

    /** Each output field as {@code label.field<sources}; the field of the records themselves is empty. */
    private List<String> traced(String components) {
        List<String> lines = new ArrayList<>();
        for (Lineage.Target target : Lineage.of(new Sandbox(folder).compile(SOURCE + components, Map.of()))) {
            target.fields()
                    .forEach((field, trace) -> lines.add(target.node().label() + "." + field + "<"
                            + trace.roots().stream()
                                    .filter(root -> !root.field().isEmpty())
                                    .map(Object::toString)
                                    .sorted()
                                    .collect(Collectors.joining(" "))));
        }
        return lines;
    }

    private List<String> through(String keys, String transform) {
        return traced("step: {in: src, " + keys + ", " + RESULT + ", transform: '" + transform + "'}\n"
                + "dst: {type: output-file, in: step, path: out.dat}");
    }

    @Test
    void followsVariablesConditionsAndFunctions() {
        assertThat(through("type: reformat, select: c > 0", """
                out :: second(p, q) = begin out :: q; end; out :: reformat(in) = begin let decimal("") t = 0; \
                if (in.k == "x") t = in.a; out.x :: t; out.y :: second(in.a, in.b); end;"""))
                .containsExactly("dst.x<src.a src.k", "dst.y<src.b", "dst.<src.c");
    }

    @Test
    void followsAGlobalFromOneRecordToTheNext() {
        assertThat(through("type: reformat", """
                let decimal("") last = 0; out :: reformat(in) = begin let decimal("") t = last; last = in.b; \
                out.x :: t; out.y :: 7; end;""")).containsExactly("dst.x<src.b", "dst.y<", "dst.<");
    }

    @Test
    void keepsTheFieldsOfATemporaryApart() {
        assertThat(through("type: rollup, key: k", """
                type temporary_type = record decimal("") s; decimal("") t; decimal("") u; end; \
                temp :: initialize(in) = begin temp.s :: 0; temp.t :: 0; temp.u :: in.c; end; \
                temp :: rollup(temp, in) = begin temp.s :: temp.s + in.a; temp.t :: temp.u + in.b; temp.u :: temp.u; end; \
                out :: finalize(temp, in) = begin out.x :: temp.s; out.y :: temp.t; end;"""))
                .containsExactly("dst.x<src.a", "dst.y<src.b src.c", "dst.<src.k");
    }

    @Test
    void tellsAJoinsInputsApartAcrossCheckpoints() {
        assertThat(traced("""
                one: {type: input-file, path: one.dat, format: pairs.dml}
                two: {type: input-file, path: two.dat, format: pairs.dml}
                waste: {type: trash, in: src}
                sorted: {type: checkpointed-sort, in: two, key: k}
                both: {type: join, phase: 1, in: [one, sorted], key: k, %s,
                  transform: 'out :: join(l, r) = begin out.x :: r.v; out.y :: l.v; end;'}
                dst: {type: output-file, in: both, path: out.dat}
                rest: {type: output-file, in: both.unused1, path: rest.dat}
                """.formatted(RESULT)))
                .containsExactlyInAnyOrder(
                        "dst.x<two.v",
                        "dst.y<one.v",
                        "dst.<one.k two.k",
                        "rest.k<two.k",
                        "rest.v<two.v",
                        "rest.<one.k two.k");
    }

    @Test
    void anIndexDependsOnWhatSetsTheLength() {
        assertThat(through("type: normalize", """
                out :: length(in) = begin out :: in.c; end; \
                out :: normalize(in, i) = begin out.x :: i; out.y :: in.a; end;""")).containsExactly("dst.x<src.c", "dst.y<src.a", "dst.<src.c");
    }

    @Test
    void givesEachOutputOfAReformatItsOwnRules() {
        assertThat(traced("""
                narrow: {type: reformat, in: src, format: 'record decimal(",") a; decimal("\\n") b; end'}
                split: {type: reformat, in: narrow, outputs: [{transform: 'out :: reformat(in) = begin out.a :: in.b; out.b :: in.a; end;'}, {}]}
                p: {type: output-file, in: split.out0, path: p.dat}
                q: {type: output-file, in: split.out1, path: q.dat, format: 'record decimal("\\n") b; end'}
                """)).containsExactly("p.a<src.b", "p.b<src.a", "p.<", "q.b<src.b", "q.<");
    }

    @Test
    void takesWhatItCannotReadToDependOnEverything() {
        assertThat(traced("""
                again: {type: redefine-format, in: src, format: 'record string("\\n") k; end'}
                dst: {type: output-file, in: again, path: out.dat}
                """)).contains("dst.k<again.k src.a src.b src.c src.k");
    }

    @Test
    void followsALookup() {
        assertThat(traced("""
                rates: {type: lookup-file, path: rates.dat, format: pairs.dml, key: k}
                step: {type: reformat, in: src, %s,
                  transform: 'out :: reformat(in) = begin out.x :: lookup("rates", in.k).v; out.y :: in.b; end;'}
                dst: {type: output-file, in: step, path: out.dat}
                """.formatted(RESULT)))
                .containsExactly("dst.x<rates.k rates.v src.k", "dst.y<src.b", "dst.<");
    }

    @ParameterizedTest
    @CsvSource({
        "{p regex}, dst.x<src.k table.p table.v",
        "{p interval_bottom; q interval_top exclusive}, dst.x<src.k table.p table.q table.v"
    })
    void followsAKeyThatIsNoEquality(String key, String expected) {
        assertThat(traced("""
                table: {type: lookup-file, path: t.dat, key: "%s",
                  format: 'record string(",") p; string(",") q; decimal("\\n") v; end'}
                step: {type: reformat, in: src, %s,
                  transform: 'out :: reformat(in) = begin out.x :: lookup("table", in.k).v; out.y :: 1; end;'}
                dst: {type: output-file, in: step, path: out.dat}
                """.formatted(key, RESULT))).contains(expected);
    }

    @Test
    void followsASubgraph() {
        new Sandbox(folder).put("part.yaml", """
                components:
                  step: {type: reformat, in: input, select: c > 0, %s,
                    transform: 'out :: reformat(in) = begin out.x :: in.b; out.y :: in.a; end;'}
                out: step
                """.formatted(RESULT));
        assertThat(traced("""
                part: {type: subgraph, in: src, plan: part.yaml}
                dst: {type: output-file, in: part, path: out.dat}
                """)).containsExactly("dst.x<src.b", "dst.y<src.a", "dst.<src.c");
    }

    @Test
    void anIcffIsWritten() {
        assertThat(traced("""
                mid: {type: intermediate-file, in: src, path: mid.icff, key: k}
                dst: {type: output-file, in: mid, path: out.icff, key: k}
                """)).contains("mid.a<src.a", "dst.a<src.a");
    }

    @ParameterizedTest
    @CsvSource({"LT, lt, true", "public.LT, lt, true", "lt, PUBLIC.\"lt\", true", "a.lt, b.lt, false", "salt, lt, false"
    })
    void followsATableHoweverItIsSpelt(String written, String read, boolean follows) {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.put("db.dbc", "jdbc:h2:mem:unused\n");
        Impact impact = new Impact();
        impact.add(
                Path.of("first"),
                sandbox.compile(
                        SOURCE + "load: {type: output-table, in: src, db: db.dbc, table: '" + written + "'}",
                        Map.of()));
        impact.add(Path.of("second"), sandbox.compile("""
                back: {type: input-table, db: db.dbc, table: '%s', format: pairs.dml}
                dst: {type: output-file, in: back, path: out.dat}
                """.formatted(read), Map.of()));
        assertThat(impact.of("src.k").stream().anyMatch(effect -> effect.plan().endsWith("second")))
                .isEqualTo(follows);
    }

    @Test
    void answersTheReverseAcrossASandbox() throws Exception {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.put("sandbox.yaml", "parameters:\n  RATE: 2\n");
        sandbox.put("parts/part.yaml", "components:\n  same: {type: replicate, in: input}\nout: same\n");
        sandbox.put("first.yaml", Sandbox.plan(SOURCE + """
                step: {type: reformat, in: src, %s,
                  transform: 'out :: reformat(in) = begin out.x :: in.a * ${RATE}; out.y :: in.b; end;'}
                dst: {type: output-file, in: step, path: mid-1.dat}
                """.formatted(RESULT)));
        sandbox.put("later/second.yaml", "parameters:\n  OUT:\n" + Sandbox.plan("""
                mid: {type: input-file, path: mid-*.dat, allow-missing: true, format: ../pairs.dml}
                end: {type: output-file, in: mid, path: "${OUT}"}
                """));
        Launch.of(
                        sandbox,
                        "$ABOVO lineage later --affected-by in.dat.a -p OUT=end.dat && $ABOVO lineage first.yaml -p RATE=4711")
                .exits(0);
        assertThat(sandbox.get("stdout")).isEqualTo("""
                first.yaml: src.a (in.dat) -> dst.x (mid-1.dat)
                later/second.yaml: mid.k (mid-*.dat) -> end.k (end.dat)
                dst (mid-1.dat)
                  x <- src.a
                      step, first.yaml:4: out.x :: in.a * ${RATE};
                  y <- src.b
                      step, first.yaml:4: out.y :: in.b;
                """);
        Launch.of(sandbox, "$ABOVO lineage . --affected-by a").exits(2);
        assertThat(sandbox.get("stdout")).contains("dst.x");
        assertThat(sandbox.get("stderr")).contains("later/second.yaml is left out", "OUT has no value");
    }
}
