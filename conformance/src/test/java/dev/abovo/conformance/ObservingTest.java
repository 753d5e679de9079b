package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.runner.observe.FlowSample;
import dev.abovo.runner.page.ReportPage;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jdk.jfr.consumer.RecordingFile;
import org.HdrHistogram.HistogramLogReader;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObservingTest {
    private static final String EVERYTHING = " --report r.html --log log.jsonl --metrics m.prom --openlineage ol.jsonl"
            + " --histograms h.hlog --profile p.jfr --tracking t.json";
    private static final String PLAN = """
            parameters:
              TOKEN:
              BAD: never
            components:
              src: {type: input-file, path: in.dat, format: pairs.dml}
              kept: {type: filter-by-expression, in: src, select: 'v > 1 and k != "${TOKEN}${env:PASSWORD}"', reject-threshold: "${BAD}"}
              sorted: {type: sort, in: kept, key: k}
              totals: {type: rollup, in: sorted, key: k, sorted-input: true, format: 'record decimal("\\n") total; end',
                transform: 'out :: rollup(in) = begin out.total :: sum(in.v); end;'}
              dst: {type: output-file, in: totals, path: out.dat}
            """;
    private static final String RUN = "PASSWORD=swordfish $ABOVO run plan.yaml -p TOKEN=hunter2";

    @TempDir
    Path folder;

    private Sandbox sandbox;

    @BeforeEach
    void writePlan() {
        sandbox = new Sandbox(folder);
        sandbox.put("plan.yaml", PLAN);
        sandbox.put("in.dat", "b,2\na,3\nz,</td><script>x</script>\nb,4\nc,1\n");
    }

    /** Each line's values, by their JSON pointers. */
    private List<Map<String, String>> events(String file) throws IOException {
        List<Map<String, String>> events = new ArrayList<>();
        for (String line : sandbox.lines(file)) {
            events.add(new HashMap<>());
            try (JsonParser json = new JsonFactory().createParser(line)) {
                for (JsonToken token; (token = json.nextToken()) != null; ) {
                    if (token.isScalarValue())
                        events.getLast()
                                .put(json.getParsingContext().pathAsPointer().toString(), json.getText());
                }
            }
        }
        return events;
    }

    @Test
    void everyAccountAgreesWithTheRunAndHoldsNoSecret() throws Exception {
        Launch.of(sandbox, RUN + EVERYTHING + " --watch sorted.out --watch kept.deselect --job-name 'a \"b\"'")
                .exits(0);
        assertThat(sandbox.get("out.dat")).isEqualTo("3\n6\n");
        assertThat(sandbox.get("stderr"))
                .containsIgnoringWhitespaces(
                        "sorted.out: 3 of 3 records k v \"a\" 3 \"b\" 2 \"b\" 4",
                        "kept.deselect: 1 of 1 records k v \"c\" 1");
        for (String file : List.of("r.html", "log.jsonl", "m.prom", "ol.jsonl", "h.hlog", "p.jfr", "t.json"))
            assertThat(sandbox.get(file)).as(file).doesNotContain("hunter2", "swordfish");
        assertThat(sandbox.get("r.html"))
                .contains("record 3 of in.dat", "&lt;/td&gt;&lt;script&gt;")
                .doesNotContain("<script");
        assertThat(sandbox.lines("m.prom"))
                .contains(
                        "abovo_job_success{job_name=\"a \\\"b\\\"\"} 1",
                        "abovo_port_records{job_name=\"a \\\"b\\\"\",component=\"kept\",port=\"out\"} 3");
        List<Map<String, String>> log = events("log.jsonl");
        assertThat(log)
                .extracting(event -> event.getOrDefault("/component", event.get("/event")))
                .containsExactly("started", "src", "kept", "sorted", "totals", "dst", "succeeded");
        assertThat(log.getLast()).containsAllEntriesOf(Map.of("/read", "5", "/written", "2", "/rejected", "1"));
        assertThat(events("ol.jsonl").getLast())
                .containsAllEntriesOf(Map.of(
                        "/eventType", "COMPLETE",
                        "/run/runId", log.getFirst().get("/run"),
                        "/inputs/0/name", folder.toRealPath() + "/in.dat",
                        "/outputs/0/outputFacets/outputStatistics/rowCount", "2",
                        "/outputs/0/facets/columnLineage/fields/total/inputFields/0/field", "v"));
        try (HistogramLogReader histograms =
                new HistogramLogReader(sandbox.path("h.hlog").toFile())) {
            assertThat(histograms.nextIntervalHistogram().getTag()).isEqualTo("src.batch_latency_nanos");
        }
        assertThat(RecordingFile.readAllEvents(sandbox.path("p.jfr")))
                .filteredOn(event -> event.getEventType().getName().equals("abovo.Work"))
                .extracting(event -> event.getString("component"))
                .contains("src", "kept", "sorted");
    }

    @Test
    void aFailureAndAWrongPlanAreToldToo() throws Exception {
        Launch.of(sandbox, RUN + " -p BAD=abort" + EVERYTHING.replace("--profile p.jfr", ""))
                .exits(1);
        assertThat(sandbox.get("r.html"))
                .contains("node component failed", "&lt;script&gt;")
                .doesNotContain("<script");
        assertThat(sandbox.lines("m.prom")).contains("abovo_job_success{job_name=\"plan\"} 0");
        assertThat(events("ol.jsonl"))
                .extracting(event -> event.get("/eventType"))
                .containsExactly("START", "FAIL");
        Launch.of(sandbox, RUN + " --log log.jsonl --watch kept.deselected").exits(2);
        assertThat(sandbox.get("stderr")).contains("deselect'");
        assertThat(events("log.jsonl")).extracting(event -> event.get("/event")).endsWith("failed", "not-started");
    }

    @Test
    void aRunThatAsksForNothingLoadsNoneOfIt() throws Exception {
        Launch.of(sandbox, "ABOVO_JAVA_OPTIONS=-Xlog:class+load:file=classes " + RUN)
                .exits(0);
        assertThat(sandbox.get("classes"))
                .contains("dev.abovo.runner.RunCommand")
                .doesNotContain("org.eclipse", "JsonFactory", "jdk.jfr.Recording", "runner.page", "compiler.lineage");
    }

    @Test
    void aSampleComesFromAllOverTheFlowInItsOrder() {
        sandbox.put(
                "in.dat",
                IntStream.range(0, 4000).mapToObj(i -> "k," + i + "\n").collect(Collectors.joining()));
        Graph graph = sandbox.compile(
                "src: {type: input-file, path: in.dat, format: pairs.dml}\nend: {type: trash, in: src}", Map.of());
        FlowSample sample = FlowSample.spread(200, record -> List.of(Text.string(Mem.word(record.stored(1), 0))));
        try (Job job = new Job(graph, sandbox.options(Sandbox.Way.ALL.getLast()), false)) {
            job.component("src").port("out").tap(sample, new Demand());
            job.run();
        }
        List<Integer> values = sample.rows().stream()
                .map(row -> Integer.valueOf(row.getFirst()))
                .toList();
        assertThat(values).hasSize(200).isSorted().doesNotHaveDuplicates();
        assertThat(values.get(100)).isBetween(1400, 2600);
    }

    /** The page forbids scripts, so a copy without that rule measures it. */
    @Test
    void aBrowserShowsAHundredComponentsLegiblyAndApart() throws Exception {
        Assumptions.assumeTrue(Files.isExecutable(Path.of("/usr/bin/chromium")));
        StringBuilder plan = new StringBuilder("step_0: {type: input-file, path: in.dat, format: pairs.dml}\n");
        for (int i = 1; i < 99; i++) {
            plan.append(
                    i % 7 == 0
                            ? "step_%d: {type: join, key: k, in: [step_%d, step_%d]}\n".formatted(i, i - 1, i - 5)
                            : "step_%d: {type: filter-by-expression, select: v > 0, in: step_%d}\n"
                                    .formatted(i, i - 1));
        }
        Graph graph = sandbox.compile(
                plan + "the last of all the components in this plan: {type: output-file, in: step_98, path: out.dat}",
                Map.of());
        sandbox.put(
                "probe.html",
                new String(ReportPage.ofPlan("<img src=x>", graph, "").getBytes(UTF_8), ISO_8859_1)
                                .replaceFirst("<meta http-equiv[^>]*>", "")
                        + """
                <script>
                const box = e => e.getBoundingClientRect(), all = s => [...document.querySelectorAll(s)];
                const boxes = all('.graph .shape, .flow text').map(box);
                const meet = (a, b) => a != b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
                const cramped = t => box(t).width > box(t.parentNode.querySelector('.shape')).width || box(t).height < 10;
                document.title = [all('.graph .node').length + ' nodes', all('img').length + ' images',
                  boxes.filter(a => boxes.some(b => meet(a, b))).length + ' overlaps',
                  all('.graph .node > text').filter(cramped).length + ' cramped',
                  all('figure').filter(f => f.scrollWidth > f.clientWidth).length + ' too wide'].join(', ');
                </script>""");
        Launch.of(
                        sandbox,
                        "timeout 100 chromium --headless --no-sandbox --disable-background-networking --user-data-dir=browser"
                                + " --window-size=1400,900 --dump-dom file://$PWD/probe.html 2>/dev/null | grep -o '<title>[^<]*' | head -1")
                .exits(0);
        assertThat(sandbox.get("stdout")).contains("100 nodes, 0 images, 0 overlaps, 0 cramped, 0 too wide");
    }
}
