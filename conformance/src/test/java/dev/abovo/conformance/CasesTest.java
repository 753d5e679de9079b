package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.dml.source.PlanError;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Graph;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/** Runs each case in {@code cases/} in every {@link Sandbox.Way}. The README there gives their format. */
class CasesTest {
    private static final List<String> KEYS =
            List.of("plan", "files", "mfs", "parameters", "outputs", "any-order", "absent", "fails", "wrong", "notes");

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicContainer> cases() throws IOException {
        List<DynamicContainer> cases = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(Path.of("cases"), "*.yaml")) {
            for (Path file : files) {
                map(new Load(LoadSettings.builder().build()).loadFromString(Files.readString(file)))
                        .forEach((name, body) -> cases.add(DynamicContainer.dynamicContainer(
                                name,
                                Sandbox.Way.ALL.stream()
                                        .map(way -> DynamicTest.dynamicTest(
                                                way.toString(), () -> run(name + " " + way, map(body), way))))));
            }
        }
        return cases.stream();
    }

    private static Map<String, Object> map(Object value) {
        Map<String, Object> map = new LinkedHashMap<>();
        if (value != null) ((Map<?, ?>) value).forEach((key, entry) -> map.put(key.toString(), entry));
        return map;
    }

    private static List<String> words(Object value) {
        return value == null
                ? List.of()
                : ((List<?>) value).stream().map(Object::toString).toList();
    }

    private void run(String name, Map<String, Object> example, Sandbox.Way way) throws IOException {
        assertThat(KEYS).containsAll(example.keySet());
        Sandbox sandbox = new Sandbox(Files.createTempDirectory(folder, "case"));
        map(example.get("files")).forEach((file, text) -> sandbox.put(file, text.toString()));
        map(example.get("mfs")).forEach((control, depth) -> sandbox.mfs(control, (Integer) depth));
        Map<String, String> parameters = new HashMap<>();
        map(example.get("parameters")).forEach((parameter, value) -> parameters.put(parameter, value.toString()));
        String plan = example.get("plan").toString();
        if (example.containsKey("wrong")) {
            assertThatThrownBy(() -> sandbox.compile(plan, parameters), name)
                    .isInstanceOf(PlanError.class)
                    .hasMessageContainingAll(words(example.get("wrong")).toArray(String[]::new));
            return;
        }
        Graph graph = sandbox.compile(plan, parameters);
        if (example.containsKey("notes"))
            assertThat(String.join("\n", graph.notes())).as(name).contains(words(example.get("notes")));
        if (example.containsKey("fails")) {
            assertThatThrownBy(() -> sandbox.run(graph, way), name)
                    .isInstanceOf(JobFailure.class)
                    .hasMessageContainingAll(words(example.get("fails")).toArray(String[]::new));
        } else {
            sandbox.run(graph, way);
        }
        map(example.get("outputs"))
                .forEach((file, text) -> assertThat(sandbox.get(file).replace(sandbox.path("") + "/", ""))
                        .as(name + " " + file)
                        .isEqualTo(text));
        map(example.get("any-order"))
                .forEach((file, text) -> assertThat(sandbox.lines(file))
                        .as(name + " " + file)
                        .containsExactlyInAnyOrderElementsOf(
                                text.toString().lines().toList()));
        for (String file : words(example.get("absent")))
            assertThat(sandbox.path(file)).as(name).doesNotExist();
    }
}
