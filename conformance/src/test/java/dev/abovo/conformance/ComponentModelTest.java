package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.runtime.Job;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs components on seeded random records, layouts and ways, and compares them with plain models. */
class ComponentModelTest {
    private static final int SEEDS = 12;

    private record Pair(String key, int value) {
        @Override
        public String toString() {
            return key + "," + value;
        }
    }

    @TempDir
    Path folder;

    private Stream<DynamicTest> seeded(BiConsumer<Trial, Random> check) {
        return IntStream.range(0, SEEDS)
                .mapToObj(seed -> DynamicTest.dynamicTest("seed " + seed, () -> {
                    Random random = new Random(seed * 7919L);
                    check.accept(
                            new Trial(
                                    new Sandbox(folder.resolve("seed" + seed)),
                                    Sandbox.Way.ALL.get(seed % Sandbox.Way.ALL.size()),
                                    random),
                            random);
                }));
    }

    private record Trial(Sandbox sandbox, Sandbox.Way way, Random random) {
        /** The components of a flow with a label, dealt in some random way. */
        String input(String label, List<Pair> records) {
            sandbox.put(label, records.stream().map(each -> each + "\n").collect(Collectors.joining()));
            String dealer = List.of(
                            "replicate", "partition-by-round-robin, layout: 3", "partition-by-key, key: k, layout: 2")
                    .get(random.nextInt(3));
            return """
                    %1$s-file: {type: input-file, path: %1$s, format: pairs.dml}
                    %1$s: {in: %1$s-file, type: %2$s}
                    """.formatted(label, dealer);
        }

        /** The lines of the component {@code result}. */
        List<String> run(String components) {
            sandbox.run(
                    components + "\nall: {type: gather, in: result}\ndst: {type: output-file, in: all, path: out}",
                    way);
            return sandbox.lines("out");
        }
    }

    private static List<Pair> pairs(Random random, int keys) {
        List<Pair> pairs = new ArrayList<>();
        for (int left = random.nextInt(120); left > 0; left--)
            pairs.add(new Pair("" + random.nextInt(keys), random.nextInt(keys)));
        return pairs;
    }

    private static Map<String, List<Integer>> byKey(List<Pair> pairs) {
        return pairs.stream()
                .collect(Collectors.groupingBy(
                        Pair::key, TreeMap::new, Collectors.mapping(Pair::value, Collectors.toList())));
    }

    @TestFactory
    Stream<DynamicTest> matchSorted() {
        return seeded((trial, random) -> {
            List<Pair> left = pairs(random, 20);
            List<Pair> right = pairs(random, 25);
            left.sort(Comparator.comparing(Pair::key));
            right.sort(Comparator.comparing(Pair::key));
            List<String> expected = new ArrayList<>();
            for (int key = 0; key < 25; key++) {
                Iterator<Integer> one =
                        byKey(left).getOrDefault("" + key, List.of()).iterator();
                Iterator<Integer> other =
                        byKey(right).getOrDefault("" + key, List.of()).iterator();
                while (one.hasNext() || other.hasNext())
                    expected.add(key + ","
                            + (100 * (one.hasNext() ? one.next() : 99) + (other.hasNext() ? other.next() : 99)));
            }
            assertThat(trial.run(trial.input("left", left) + trial.input("right", right) + """
                    result:
                      type: match-sorted
                      in: [left, right]
                      key: k
                      transform: |
                        out :: match_sorted(a, b) = begin
                          out.k :: first_defined(a.k, b.k);
                          out.v :: 100 * first_defined(a.v, 99) + first_defined(b.v, 99);
                        end;
                    """))
                    .containsExactlyInAnyOrderElementsOf(expected);
        });
    }

    @TestFactory
    Stream<DynamicTest> assignKeys() {
        return seeded((trial, random) -> {
            List<Pair> records = pairs(random, 80);
            List<Pair> known = pairs(random, 90);
            Map<String, Integer> surrogates = new HashMap<>();
            for (Pair each : known) surrogates.merge(each.key(), each.value(), Math::max);
            int next = known.stream().mapToInt(Pair::value).max().orElse(0);
            for (String key : byKey(records).keySet()) {
                if (!surrogates.containsKey(key)) surrogates.put(key, ++next);
            }
            assertThat(trial.run(trial.input("records", records) + trial.input("known", known)
                            + "result: {type: assign-keys, in: [records, known], key: k, surrogate-key: v}"))
                    .containsExactlyInAnyOrderElementsOf(records.stream()
                            .map(each -> each.key() + "," + surrogates.get(each.key()))
                            .toList());
        });
    }

    /** Many small components make more nodes than fit in a page, and Warshall's method gives their closure. */
    @TestFactory
    Stream<DynamicTest> transitiveClosure() {
        return seeded((trial, random) -> {
            int nodes = 600;
            List<Pair> links = new ArrayList<>();
            BitSet[] reaches = Stream.generate(BitSet::new).limit(nodes).toArray(BitSet[]::new);
            for (int i = 0; i < nodes; i++) {
                int from = random.nextInt(nodes);
                int to = from / 10 * 10 + random.nextInt(10);
                links.add(new Pair("" + from, to));
                reaches[from].set(to);
            }
            for (int via = 0; via < nodes; via++) {
                for (BitSet reached : reaches) {
                    if (reached.get(via)) reached.or(reaches[via]);
                }
            }
            List<String> expected = IntStream.range(0, nodes)
                    .boxed()
                    .flatMap(from -> reaches[from].stream().mapToObj(to -> from + "," + to))
                    .sorted()
                    .toList();
            assertThat(trial.run(trial.input("links", links) + """
                    typed: {type: redefine-format, in: links, format: 'record decimal(",") a; decimal("\\n") b; end'}
                    result: {type: transitive-closure, in: typed, from: a, to: b}
                    """).stream().sorted())
                    .containsExactlyElementsOf(expected);
        });
    }

    @TestFactory
    Stream<DynamicTest> bytesSurviveBeingCutUpAndPutTogether() {
        return seeded((trial, random) -> {
            List<Pair> records = pairs(random, 1000);
            assertThat(trial.run(trial.input("records", records) + """
                    bytes: {type: redefine-format, in: records, format: 'record void(1) b; end'}
                    result: {type: redefine-format, in: bytes, format: pairs.dml}
                    """))
                    .containsExactlyInAnyOrderElementsOf(
                            records.stream().map(Pair::toString).toList());
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"generate-records", "generate-random-bytes"})
    void generatedRecordsDependOnTheirSeedAloneAndCanBeReadBack(String type) {
        Sandbox sandbox = new Sandbox(folder);
        sandbox.put("all.dml", """
                record
                  string("x") a; utf8 string(3) b; decimal(1) c; decimal(4.2) d; decimal(3,3) e; decimal("-") f;
                  little endian integer(1) g; unsigned big endian integer(2) h; big endian real(4) i; void(2) j;
                  date("YYMMDD") k; datetime("YYYY-MM-DD HH24:MI:SS")("|") l;
                end""");
        String plan =
                "made: {type: %s, records: 300, seed: %d, format: all.dml}\ndst: {type: output-file, in: made, path: out}";
        Set<String> outputs = new HashSet<>();
        for (Sandbox.Way way : Sandbox.Way.ALL) {
            sandbox.run(plan.formatted(type, 1), way);
            outputs.add(sandbox.get("out"));
        }
        assertThat(outputs).hasSize(1);
        sandbox.run(plan.formatted(type, 2), Sandbox.Way.PLAIN);
        assertThat(outputs).doesNotContain(sandbox.get("out"));
        Job read = sandbox.run(
                "src: {type: input-file, path: out, format: all.dml}\nvalid: {type: validate-records, in: src, reject-threshold: never}",
                Sandbox.Way.PLAIN);
        assertThat(read.component("src").port("out").records()).isEqualTo(300);
        assertThat(read.component("valid").meter().rejected()).isEqualTo(type.equals("generate-records") ? 0 : 300);
    }
}
