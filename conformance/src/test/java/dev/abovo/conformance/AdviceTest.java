package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.analysis.Advice;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AdviceTest {
    private static final String SUM = "transform: 'out :: rollup(in) = begin out.k :: in.k; out.v :: sum(in.v); end;'";
    private static final String FIRST = SUM.replace("sum", "first");
    private static final String FILTER = "type: filter-by-expression, select: ";

    @TempDir
    Path folder;

    /** The advice on a chain of components, labelled a, b, c and so on, without its positions. */
    private List<String> on(String... chain) {
        StringBuilder plan = new StringBuilder("src: {type: input-file, path: in.dat, format: pairs.dml}\n");
        String last = "src";
        for (int i = 0; i < chain.length; i++) {
            String in = chain[i].contains("in: ") ? "" : "in: " + last + ", ";
            last = Character.toString('a' + i);
            plan.append(last + ": {" + in + chain[i] + "}\n");
        }
        plan.append("dst: {type: trash, in: " + last + "}");
        return Advice.on(new Sandbox(folder).compile(plan.toString(), Map.of())).stream()
                .map(line -> line.replaceFirst(".*:\\d+: ", ""))
                .toList();
    }

    @Test
    void findsSortsThatChangeNothing() {
        assertThat(on("type: sort, key: k", "type: sort, key: k"))
                .singleElement()
                .asString()
                .startsWith("b: ");
        assertThat(on("type: sort, key: [k, v]", "type: sort, key: k"))
                .singleElement()
                .asString()
                .startsWith("b: this sort is not needed");
        assertThat(on("type: sort, key: k", "type: sort, key: [v, k]"))
                .singleElement()
                .asString()
                .startsWith("a: this sort is not needed");
        assertThat(on("type: sort, key: k", "type: rollup, key: k, " + SUM))
                .singleElement()
                .asString()
                .startsWith("a: this sort is not needed");
    }

    @Test
    void leavesSortsThatMatter() {
        assertThat(on("type: sort, key: k", "type: sort, key: v")).isEmpty();
        assertThat(on("type: sort, key: v", "type: rollup, key: k, " + FIRST)).isEmpty();
        assertThat(on("type: sort, key: k", "type: rollup, key: k, sorted-input: true, " + SUM))
                .isEmpty();
    }

    @Test
    void findsFiltersThatCouldComeEarlier() {
        assertThat(on("type: sort, key: k", "type: reformat", FILTER + "v > 0"))
                .singleElement()
                .asString()
                .startsWith("c: this filter could come before 'a'");
        assertThat(on("type: rollup, key: k, " + SUM, FILTER + "k > \"m\""))
                .singleElement()
                .asString()
                .contains("before 'a'");
        assertThat(on(join("inner"), FILTER + "v > 0"))
                .singleElement()
                .asString()
                .contains("before 'a'");
    }

    private static String join(String type) {
        return "type: join, in: [src, src], key: k, join-type: " + type
                + ", transform: 'out :: join(l, r) = begin out.k :: l.k; out.v :: r.v; end;'";
    }

    @Test
    void leavesFiltersThatWouldGiveAnotherResult() {
        assertThat(on("type: rollup, key: k, " + SUM, FILTER + "v > 0")).isEmpty();
        assertThat(on(join("left"), FILTER + "v > 0")).isEmpty();
        assertThat(on("type: sort, key: k", "type: dedup-sorted, key: k", FILTER + "v > 0"))
                .isEmpty();
        assertThat(on("type: sort, key: k", FILTER + "next_in_sequence() < v")).isEmpty();
        assertThat(on("type: sort, key: k", FILTER + "v > 0", "type: gather, in: [b, b.deselect]"))
                .isEmpty();
    }

    @Test
    void findsADepartitionBeforeAPartition() {
        String deal = "type: partition-by-key, layout: 3, key: ";
        assertThat(on(deal + "k", "type: gather", deal + "v"))
                .singleElement()
                .asString()
                .startsWith("b: this gather is followed at once by a partitioner");
        assertThat(on(deal + "k", "type: gather", "type: leading-records, records: 1", deal + "v"))
                .isEmpty();
    }
}
