package dev.abovo.runner.observe;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.abovo.compiler.analysis.Dataset;
import dev.abovo.compiler.lineage.Lineage;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes the start and end of a run as OpenLineage run events, one to a line. */
public final class OpenLineage implements Observer {
    private static final String PRODUCER = "urn:abovo:runner";
    private static final String SPECIFICATION = "https://openlineage.io/spec/";

    private final EventFile file;
    private final String name;
    private final UUID run;
    private final Map<String, Lineage.Target> targets = new HashMap<>();

    public OpenLineage(String path, String name, UUID run) {
        file = new EventFile(path);
        this.name = name;
        this.run = run;
    }

    @Override
    public Graph instrument(Graph graph) {
        for (Lineage.Target target : Lineage.of(graph))
            targets.put(target.node().label(), target);
        return graph;
    }

    @Override
    public void starting(Job job) {
        file.add(json -> event(json, "START", job, null));
    }

    @Override
    public void ended(Outcome outcome) {
        String type = switch (outcome.status()) {
            case SUCCEEDED -> "COMPLETE";
            case FAILED -> "FAIL";
            case STOPPED -> "ABORT";
        };
        file.addLast(json -> event(json, type, outcome.job(), outcome.error()));
    }

    private void event(JsonGenerator json, String type, Job job, @Nullable String error) throws IOException {
        json.writeStringField("eventType", type);
        json.writeStringField(
                "eventTime", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
        json.writeStringField("producer", PRODUCER);
        json.writeStringField("schemaURL", SPECIFICATION + "2-0-2/OpenLineage.json#/$defs/RunEvent");
        json.writeObjectFieldStart("run");
        json.writeStringField("runId", run.toString());
        json.writeObjectFieldStart("facets");
        if (error != null) {
            startFacet(json, "errorMessage", "1-0-1", "ErrorMessageRunFacet");
            json.writeStringField("message", error);
            json.writeStringField("programmingLanguage", "JAVA");
            json.writeEndObject();
        }
        json.writeEndObject();
        json.writeEndObject();
        json.writeObjectFieldStart("job");
        json.writeStringField("namespace", Objects.requireNonNullElse(System.getenv("OPENLINEAGE_NAMESPACE"), "abovo"));
        json.writeStringField("name", name);
        json.writeEndObject();
        datasets(json, job, false, false);
        datasets(json, job, true, type.equals("COMPLETE"));
    }

    private void datasets(JsonGenerator json, Job job, boolean outputs, boolean counts) throws IOException {
        json.writeArrayFieldStart(outputs ? "outputs" : "inputs");
        Set<Dataset> listed = new HashSet<>();
        for (Wiring component : job.components()) {
            Node node = component.node();
            if (Dataset.isWrittenBy(node) != outputs) continue;
            for (Dataset dataset : Dataset.of(node)) {
                if (!listed.add(dataset)) continue;
                json.writeStartObject();
                identify(json, dataset);
                json.writeObjectFieldStart("facets");
                schema(json, Dataset.format(node));
                if (targets.containsKey(node.label())) columns(json, targets.get(node.label()));
                json.writeEndObject();
                // An output of a phase that an earlier run finished has no count in this one.
                if (counts && node.stage() > job.resumedAfter()) statistics(json, component.meter());
                json.writeEndObject();
            }
        }
        json.writeEndArray();
    }

    private static void identify(JsonGenerator json, Dataset dataset) throws IOException {
        json.writeStringField("namespace", dataset.namespace());
        json.writeStringField("name", dataset.name());
    }

    private static void schema(JsonGenerator json, RecordType format) throws IOException {
        startFacet(json, "schema", "1-2-0", "SchemaDatasetFacet");
        json.writeArrayFieldStart("fields");
        for (Field field : format.fields()) {
            json.writeStartObject();
            json.writeStringField("name", field.name());
            json.writeStringField("type", field.type().toString());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void columns(JsonGenerator json, Lineage.Target target) throws IOException {
        startFacet(json, "columnLineage", "1-2-0", "ColumnLineageDatasetFacet");
        json.writeObjectFieldStart("fields");
        for (Map.Entry<String, Lineage.Trace> field : target.fields().entrySet()) {
            if (field.getKey().equals(Lineage.RECORDS)) continue;
            json.writeObjectFieldStart(field.getKey());
            inputFields(json, "inputFields", field.getValue());
            json.writeEndObject();
        }
        json.writeEndObject();
        inputFields(json, "dataset", requireNonNull(target.fields().get(Lineage.RECORDS)));
        json.writeEndObject();
    }

    private static void inputFields(JsonGenerator json, String key, Lineage.Trace trace) throws IOException {
        json.writeArrayFieldStart(key);
        for (Lineage.Root root : trace.roots()) {
            if (root.field().equals(Lineage.RECORDS)) continue;
            for (Dataset dataset : root.datasets()) {
                json.writeStartObject();
                identify(json, dataset);
                json.writeStringField("field", root.field());
                json.writeEndObject();
            }
        }
        json.writeEndArray();
    }

    private static void statistics(JsonGenerator json, Meter meter) throws IOException {
        json.writeObjectFieldStart("outputFacets");
        startFacet(json, "outputStatistics", "1-0-2", "OutputStatisticsOutputDatasetFacet");
        json.writeNumberField("rowCount", meter.written());
        json.writeEndObject();
        json.writeEndObject();
    }

    private static void startFacet(JsonGenerator json, String key, String version, String schema) throws IOException {
        json.writeObjectFieldStart(key);
        json.writeStringField("_producer", PRODUCER);
        json.writeStringField(
                "_schemaURL", SPECIFICATION + "facets/" + version + "/" + schema + ".json#/$defs/" + schema);
    }

    @Override
    public void close() {
        file.close();
    }
}
