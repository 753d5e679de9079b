package dev.abovo.runner;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.sizing.Forecast;
import dev.abovo.runtime.sizing.SpillCurve;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;

/** What a run can tell a capacity planner. */
final class MemoryAdvice {
    private MemoryAdvice() {}

    /** A line for the summary of a job that spilled, if more memory would have avoided that; else empty. */
    static String of(Job job) {
        if (job.spillArea().spilledBytes() == 0) return "";
        Forecast forecast = Forecast.of(job);
        long enough = forecast.noSpillBytes();
        StringJoiner advice =
                new StringJoiner(", and ", "\n       the spill would be avoided with ", "").setEmptyValue("");
        if (enough > job.options().maxCore()) advice.add("about --max-core " + (enough >> 20) + "m");
        for (Forecast.Load load : forecast.loads()) {
            if (Forecast.isCapped(load))
                advice.add("max-core: " + Math.ceilDiv(load.curve().need(), 1 << 20) + "m on "
                        + load.node().label());
        }
        return advice.toString();
    }

    /** Adds to a component's tracking what {@code size --tracking} reads. */
    static void write(JsonGenerator json, Wiring component) throws IOException {
        if (component.node().role() != Node.Role.HOLDS) return;
        SpillCurve curve = SpillCurve.of(component, new Forecast.Even(1));
        json.writeNumberField("no_spill_bytes", curve.need());
        json.writeFieldName("spill_curve");
        json.writeArray(curve.spills(), 0, curve.spills().length);
    }

    /** A forecast for a graph from the tracking of an earlier run of it. */
    static Forecast read(Path tracking, Graph graph, JobOptions options) {
        Map<String, List<String>> values = new HashMap<>();
        try (JsonParser json = new JsonFactory().createParser(Files.readAllBytes(tracking))) {
            for (JsonToken token = json.nextToken(); token != null; token = json.nextToken()) {
                JsonStreamContext place = json.getParsingContext();
                if (token.isScalarValue())
                    values.computeIfAbsent(
                                    (place.inArray() ? place.getParent() : place)
                                            .pathAsPointer()
                                            .toString(),
                                    _ -> new ArrayList<>())
                            .add(json.getText());
            }
            if (!List.of("succeeded").equals(values.get("/status")))
                throw new IOException("it is not the tracking of a run that succeeded");
            List<Forecast.Load> loads = new ArrayList<>();
            for (Node node : graph.nodes()) loads.add(load(node, values));
            return new Forecast(loads, options);
        } catch (JsonProcessingException | NumberFormatException e) {
            throw new JobFailure("cannot read " + tracking + ": it is not the JSON that run --tracking writes");
        } catch (IOException e) {
            throw new JobFailure("read " + tracking, e);
        }
    }

    private static Forecast.Load load(Node node, Map<String, List<String>> values) throws IOException {
        Function<String, List<String>> field =
                name -> values.getOrDefault("/components/" + node.label().replace("/", "~1") + "/" + name, List.of());
        if (field.apply("received").isEmpty() || field.apply("worker_seconds").isEmpty())
            throw new IOException("it has no component " + node.label() + ", and so is of another plan");
        long[] spills =
                field.apply("spill_curve").stream().mapToLong(Long::parseLong).toArray();
        long need = spills.length < 2
                ? 0
                : field.apply("no_spill_bytes").stream()
                        .mapToLong(Long::parseLong)
                        .sum();
        return new Forecast.Load(
                node,
                Long.parseLong(field.apply("received").getFirst()),
                Double.parseDouble(field.apply("worker_seconds").getFirst()),
                new SpillCurve(need, spills));
    }
}
