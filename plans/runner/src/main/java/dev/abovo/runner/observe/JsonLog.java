package dev.abovo.runner.observe;

import dev.abovo.memory.Demand;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Tap;
import dev.abovo.runtime.Wiring;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;

/** Logs the start and end of a run, and the end of each component, as they happen. */
public final class JsonLog implements Observer {
    private final EventFile file;
    private final String name;
    private final UUID run;
    private boolean started;

    public JsonLog(String path, String name, UUID run) {
        file = new EventFile(path);
        this.name = name;
        this.run = run;
    }

    private Json.Fields event(String level, String event, Json.Fields details) {
        return json -> {
            json.writeStringField(
                    "time", Instant.now().truncatedTo(ChronoUnit.MILLIS).toString());
            json.writeStringField("level", level);
            json.writeStringField("event", event);
            json.writeStringField("job", name);
            json.writeStringField("run", run.toString());
            details.write(json);
        };
    }

    @Override
    public void starting(Job job) {
        started = true;
        file.add(event("info", "started", json -> {
            json.writeNumberField("threads", job.workers().count());
            json.writeNumberField("max_core_bytes", job.options().maxCore());
        }));
        for (Wiring component : job.components()) {
            Tap onEnd = new Tap() {
                @Override
                public void ended() {
                    finished(component);
                }
            };
            component.port(Wiring.LOG).tap(onEnd, new Demand());
        }
    }

    private void finished(Wiring component) {
        Meter meter = component.meter();
        file.add(event(meter.rejected() > 0 ? "warning" : "info", "component-finished", json -> {
            json.writeStringField("component", component.node().label());
            json.writeStringField("type", component.node().type());
            json.writeNumberField("phase", component.node().phase());
            json.writeNumberField("received", meter.received());
            json.writeNumberField("rejected", meter.rejected());
            json.writeNumberField("worker_seconds", Outcome.seconds(meter.nanos()));
        }));
    }

    @Override
    public void ended(Outcome outcome) {
        String level = outcome.status() == Outcome.Status.SUCCEEDED ? "info" : "error";
        file.addLast(event(level, outcome.status().word(), json -> {
            if (outcome.error() != null) json.writeStringField("error", outcome.error());
            json.writeNumberField("seconds", Outcome.seconds(outcome.nanos()));
            json.writeNumberField("read", outcome.read());
            json.writeNumberField("written", outcome.written());
            json.writeNumberField("rejected", outcome.rejected());
            json.writeNumberField("peak_memory_bytes", outcome.job().ledger().peak());
            json.writeNumberField("spilled_bytes", outcome.job().spillArea().spilledBytes());
        }));
    }

    /** A plan's mistakes are left to standard error, since they may quote the value of a parameter. */
    @Override
    public void close() {
        if (!started) file.add(event("error", "not-started", _ -> {}));
        file.close();
    }
}
