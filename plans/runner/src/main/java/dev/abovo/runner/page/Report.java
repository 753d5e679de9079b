package dev.abovo.runner.page;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.runner.observe.FlowSample;
import dev.abovo.runner.observe.Observer;
import dev.abovo.runner.observe.Outcome;
import dev.abovo.runner.observe.Watch;
import dev.abovo.runner.observe.WholeFile;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gathers what only the page needs while a job runs, and writes the page when it ends. */
public final class Report implements Observer {
    private static final int SAMPLE_REJECTS = 10;

    private final WholeFile file;
    private final String name;
    private final List<Watch> watches;
    private final Map<String, FlowSample> rejects = new LinkedHashMap<>();
    private @Nullable Graph graph;
    private @Nullable Timeline timeline;

    public Report(String path, String name, List<Watch> watches) {
        file = new WholeFile(path);
        this.name = name;
        this.watches = watches;
    }

    @Override
    public Graph instrument(Graph given) {
        graph = given;
        return given;
    }

    @Override
    public void starting(Job job) {
        for (Wiring component : job.components()) {
            Port errors = component.ports().get("error");
            if (errors == null) continue;
            FlowSample sample =
                    FlowSample.first(SAMPLE_REJECTS, line -> List.of(Text.string(Mem.word(line.stored(0), 0))));
            errors.tap(sample, new Demand().add(0));
            rejects.put(component.node().label(), sample);
        }
        timeline = new Timeline(job);
    }

    @Override
    public void ended(Outcome outcome) {
        List<Timeline.Point> points = requireNonNull(timeline).stop();
        ReportPage page = new ReportPage(name, requireNonNull(graph), outcome);
        RunSections sections = new RunSections(page.markup(), outcome);
        sections.totals();
        page.drawing();
        sections.rejects(rejects);
        sections.watches(watches);
        sections.memory(points);
        sections.components();
        sections.partitions();
        file.publish(page.markup().document());
    }

    @Override
    public void close() {
        file.close();
    }
}
