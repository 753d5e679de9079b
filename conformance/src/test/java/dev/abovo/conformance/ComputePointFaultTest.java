package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.components.continuous.DurableQueue;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Fails, or cuts the power at, calls to the disk in turn, over compute points that use two feeds, a state and a database.
 * {@code -Dabovo.stride=1} asks for every call, and not every third.
 */
class ComputePointFaultTest {
    private static final String PLAN = """
            files: {type: subscribe, landing-zone: "${PLAN_DIR}/zone", format: pairs.dml, settle: 0, until: drained}
            queued: {type: subscribe, queue: "${PLAN_DIR}/from", subscriber: a, format: pairs.dml, every: 2 records, until: drained}
            run: {type: continuous-scan, in: [files, queued], key: k, state: "${PLAN_DIR}/state",
              transform: 'out :: scan(in) = begin out.k :: in.k; out.v :: count(1); end;'}
            log: {type: output-file, in: run, path: log, append: true}
            pub: {type: publish, in: run, queue: "${PLAN_DIR}/to"}
            database: {type: trash, in: [files, queued]}
            """;
    private static final String DRAIN = """
            sub: {type: batch-subscribe, queue: "${PLAN_DIR}/to", subscriber: b, format: pairs.dml}
            res: {type: output-file, in: sub, path: "${PLAN_DIR}/seen", append: true}
            """;

    private final Map<Path, byte[]> original = new HashMap<>();

    /** What a database has committed, by the id under which it did. */
    private final Map<String, List<String>> database = new HashMap<>();

    private Path root;
    private Sandbox sandbox;
    private Graph graph;
    private Graph drain;

    @BeforeEach
    void makeSandbox(@TempDir Path folder) throws IOException {
        root = folder.toRealPath().resolve("root");
        sandbox = new Sandbox(root);
        DurableQueue.create(Disk.REAL, sandbox.path("from").toString(), List.of("a"), 1 << 20);
        DurableQueue.create(Disk.REAL, sandbox.path("to").toString(), List.of("b"), 1 << 20);
        sandbox.put("in", "k,1\nk,2\nk,3\n");
        sandbox.run(
                "src: {type: input-file, path: in, format: pairs.dml}\npub: {type: publish, in: src, queue: '${PLAN_DIR}/from'}",
                Sandbox.Way.PLAIN);
        sandbox.put("zone/early", "k,4\n");
        sandbox.put("drain.yaml", Sandbox.plan(DRAIN));
        drain = PlanCompiler.compile(sandbox.path("drain.yaml"), Map.of());
        Graph compiled = sandbox.compile(PLAN, Map.of());
        graph = new Graph(
                compiled.nodes().stream().map(this::withDatabase).toList(),
                List.of(),
                compiled.name(),
                compiled.rules());
        for (Path path : FaultyDisk.tree(root)) {
            if (Files.isRegularFile(path)) original.put(path, Files.readAllBytes(path));
        }
    }

    private Node withDatabase(Node node) {
        Blueprint loading = wiring -> new Operator() {
            private final List<String> rows = new ArrayList<>();

            @Override
            public Demand demand(int input) {
                return new Demand().add(1);
            }

            @Override
            public void start() {
                String id = wiring.job().runId();
                wiring.job().join(() -> database.putIfAbsent(id, rows));
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                for (int row = 0; row < batch.size(); row++) rows.add(Text.string(Mem.word(batch.stored(1), row)));
            }
        };
        return node.label().equals("database") ? node.builtBy(loading) : node;
    }

    private void reset() throws IOException {
        database.clear();
        for (Path path : FaultyDisk.tree(root).reversed()) Files.delete(path);
        for (Map.Entry<Path, byte[]> file : original.entrySet()) {
            Files.createDirectories(file.getKey().getParent());
            Files.write(file.getKey(), file.getValue());
        }
    }

    private void run(Graph plan, Disk disk) {
        try (Job job = new Job(
                plan, new JobOptions(64 << 20, 1, sandbox.path("work"), disk, JobOptions.Tuning.DEFAULT), false)) {
            job.run();
        }
    }

    /** A real rename between two folders is atomic, though the model of the disk keeps each folder apart. */
    private void dropOldName(String from, String to) throws IOException {
        if (Files.exists(sandbox.path(to))) Files.deleteIfExists(sandbox.path(from));
    }

    /** Before each rerun, the output queue is emptied and another file arrives. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyRecordCountsOnce(boolean cutsPower) throws IOException {
        int call = cutsPower ? 1 : 2;
        for (boolean failed = true; failed; call += Integer.getInteger("abovo.stride", 3)) {
            reset();
            FaultyDisk disk = new FaultyDisk(root, call, cutsPower ? Long.MAX_VALUE : call);
            try {
                run(graph, disk);
            } catch (JobFailure failure) {
                assertThat(failure).hasMessageContaining("Input/output error");
            }
            failed = disk.hasFailed();
            if (cutsPower) disk.cutPower(() -> false);
            dropOldName("zone/early", "zone/in-progress/early");
            dropOldName("zone/in-progress/early", "zone/done/early");

            sandbox.put("zone/late", "k,5\n");
            Disk sound = new FaultyDisk(root, Long.MAX_VALUE, Long.MAX_VALUE);
            for (Graph next : List.of(drain, graph, drain)) run(next, sound);
            String when = "after call " + call;
            assertThat(sandbox.get("log"))
                    .as(when)
                    .isEqualTo("k,1\nk,2\nk,3\nk,4\nk,5\n")
                    .isEqualTo(sandbox.get("seen"));
            assertThat(database.values().stream().flatMap(List::stream))
                    .as(when)
                    .containsExactlyInAnyOrder("1", "2", "3", "4", "5");
            assertThat(sandbox.path("zone/done").toFile().list()).as(when).containsOnly("early", "late");
        }
        assertThat(call).isGreaterThan(100);
    }
}
