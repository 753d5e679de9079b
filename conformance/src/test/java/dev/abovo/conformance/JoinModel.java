package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.conformance.RandomJob.Row;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A join with random settings, and what nested loops make of it. */
final class JoinModel {
    private final RandomJob job;
    private final int count;
    private final boolean sorted;
    private final boolean maintainsOrder;
    private final boolean nullsMatch;
    private final int driving;
    private final List<Boolean> required = new ArrayList<>();
    private final List<Boolean> dedup = new ArrayList<>();
    private final List<List<Row>> inputs = new ArrayList<>();

    JoinModel(RandomJob job) {
        this.job = job;
        count = job.pick(2, 2, 3);
        sorted = job.pick(true, false, false);
        maintainsOrder = !sorted && job.pick(true, false);
        nullsMatch = job.pick(true, false);
        driving = job.pick(0, count - 1);
        for (int i = 0; i < count; i++) {
            required.add(job.pick(true, false));
            dedup.add(job.pick(true, false, false, false));
            inputs.add(job.input("in" + i, count == 2 ? 200 : 30, sorted ? Row.BY_K.thenComparing(Row.BY_N) : null));
        }
    }

    private String each(String separator, String template) {
        return IntStream.range(0, count)
                .mapToObj(i -> template.replace("#", "" + i))
                .collect(Collectors.joining(separator));
    }

    private String plan() {
        return each(
                        "",
                        "in#: {type: input-file, path: in#, format: rows.dml}\nrest#: {type: output-file, in: joined.unused#, path: unused#}\n")
                + "dst: {type: output-file, in: joined, path: out}\n"
                + "joined:\n  type: join\n  key: [k, n]\n  in: [" + each(", ", "in#") + "]\n"
                + "  format: record " + each(" ", "decimal(',') id# = -1;") + " string('\\n') blank = ''; end\n"
                + "  transform: 'out :: join(" + each(", ", "in#") + ") = begin " + each(" ", "out.id# :: in#.id;")
                + " end;'\n"
                + "  record-required: " + required + "\n  dedup: " + dedup + "\n  sorted-input: " + sorted
                + "\n  maintain-order: " + maintainsOrder
                + "\n  null-keys-match: " + nullsMatch + "\n  driving: " + driving + "\n";
    }

    /** The records under each key, by input. A key that can match nothing is a key of its own. */
    private List<List<List<Row>>> groups() {
        Map<Object, List<List<Row>>> groups = new LinkedHashMap<>();
        for (int input = 0; input < count; input++) {
            for (Row row : inputs.get(input)) {
                Object key = nullsMatch || !row.key().contains(null) ? row.key() : new Object();
                groups.computeIfAbsent(
                                key,
                                _ -> Stream.<List<Row>>generate(ArrayList::new)
                                        .limit(count)
                                        .toList())
                        .get(input)
                        .add(row);
            }
        }
        Function<List<List<Row>>, Row> any =
                group -> group.stream().flatMap(List::stream).findFirst().orElseThrow();
        return groups.values().stream()
                .sorted(Comparator.comparing(any, Row.BY_K.thenComparing(Row.BY_N)))
                .toList();
    }

    void check() {
        List<List<Integer>> out = new ArrayList<>();
        List<List<Row>> unused =
                Stream.<List<Row>>generate(ArrayList::new).limit(count).toList();
        for (List<List<Row>> group : groups()) {
            boolean fires = IntStream.range(0, count)
                    .noneMatch(input -> required.get(input) && group.get(input).isEmpty());
            List<List<Integer>> tuples = fires ? List.of(List.of()) : List.of();
            for (int input = 0; input < count; input++) {
                List<Row> rows = group.get(input);
                int used = !fires ? 0 : dedup.get(input) ? Math.min(1, rows.size()) : rows.size();
                unused.get(input).addAll(rows.subList(used, rows.size()));
                List<Integer> ids = used == 0
                        ? List.of(-1)
                        : rows.stream().limit(used).map(Row::id).toList();
                tuples = tuples.stream()
                        .flatMap(tuple -> ids.stream()
                                .map(id -> Stream.concat(tuple.stream(), Stream.of(id))
                                        .toList()))
                        .toList();
            }
            out.addAll(tuples);
        }
        job.run(plan());
        job.assertOutput("out", lines(out.stream()), sorted);
        for (int input = 0; input < count; input++)
            job.assertOutput("unused" + input, RandomJob.lines(unused.get(input).stream()), sorted);
        if (maintainsOrder) checkOrder(out);
    }

    private static List<String> lines(Stream<List<Integer>> tuples) {
        return tuples.map(tuple -> tuple.stream().map(id -> id + ",").collect(Collectors.joining()))
                .toList();
    }

    /** Results follow the driving input, and those without a driving record come last, in an order that is fixed. */
    private void checkOrder(List<List<Integer>> out) {
        List<String> driven = lines(out.stream()
                .filter(tuple -> tuple.get(driving) >= 0)
                .sorted(Comparator.comparing(tuple -> tuple.get(driving))));
        assertThat(job.sandbox.lines("out").subList(0, driven.size()))
                .as(job.way.toString())
                .isEqualTo(driven);
        Map<String, List<String>> first =
                Stream.of("out", "unused0", "unused1").collect(Collectors.toMap(name -> name, job.sandbox::lines));
        job.sandbox.run(plan(), Sandbox.Way.PLAIN);
        first.forEach((name, lines) -> job.assertOutput(name, lines, true));
    }
}
