package dev.abovo.runner.page;

import dev.abovo.compiler.analysis.Dataset;
import dev.abovo.runner.observe.FlowSample;
import dev.abovo.runner.observe.HistogramLog;
import dev.abovo.runner.observe.Outcome;
import dev.abovo.runner.observe.Watch;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Skew;
import dev.abovo.runtime.Wiring;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The parts of the page that tell of a run. A part with nothing to tell is left out. */
record RunSections(Markup page, Outcome outcome) {
    void totals() {
        Job job = outcome.job();
        page.leaf(
                "p",
                "Ended at " + Instant.now().truncatedTo(ChronoUnit.SECONDS) + ", with "
                        + job.workers().count() + " workers and a max-core of "
                        + Units.bytes(job.options().maxCore()) + ".",
                "class",
                "note");
        if (outcome.error() != null) page.leaf("pre", outcome.error(), "class", "panel error");
        page.open("dl");
        total("elapsed", Units.time(outcome.nanos()));
        total("CPU", Units.time(Outcome.cpuNanos()));
        total("records read", Units.count(outcome.read()));
        total("written", Units.count(outcome.written()));
        total("rejected", Units.count(outcome.rejected()));
        total("peak memory", Units.bytes(job.ledger().peak()));
        total("spilled", Units.bytes(job.spillArea().spilledBytes()));
        page.close();
    }

    private void total(String name, String value) {
        page.open("div", "class", "panel").leaf("dt", name).leaf("dd", value).close();
    }

    void rejects(Map<String, FlowSample> samples) {
        if (samples.values().stream().allMatch(sample -> sample.rows().isEmpty())) return;
        page.leaf("h2", "Sample rejects");
        samples.forEach((label, sample) -> {
            List<List<String>> rows = sample.rows();
            long count = outcome.job().component(label).port("error").records();
            if (!rows.isEmpty()) records(List.of(label + ": " + rows.size() + " of " + Units.count(count)), rows);
        });
    }

    void watches(List<Watch> watches) {
        for (Watch watch : watches) {
            page.leaf("h2", "Watched " + watch.title(outcome.job()));
            records(watch.header(), watch.sample().rows());
        }
    }

    private void records(List<String> header, List<List<String>> rows) {
        page.openTable(header);
        for (List<String> row : rows) {
            page.open("tr");
            for (String cell : row) page.leaf("td", cell, "class", "data");
            page.close();
        }
        page.closeTable();
    }

    void memory(List<Timeline.Point> points) {
        page.leaf("h2", "Memory and spills").open("div", "class", "pair");
        Charts.overTime(page, "Memory held", points, Timeline.Point::memory, "memory");
        String spilled = points.getLast().spilled() == 0 ? "Nothing spilled" : "Spilled so far";
        Charts.overTime(page, spilled, points, Timeline.Point::spilled, "spill");
        page.close();
    }

    void components() {
        page.leaf("h2", "Components");
        page.openTable(List.of(
                "component",
                "type",
                "#phase",
                "#received",
                "#rejected",
                "#worker time",
                "",
                "time per batch, 1 µs to 10 s",
                "#median",
                "#99%",
                "#most",
                "notes"));
        long mostNanos = Drawing.mostNanos(outcome.job());
        for (Wiring component : outcome.job().components()) row(component, mostNanos);
        page.closeTable();
    }

    private void row(Wiring component, long mostNanos) {
        Node node = component.node();
        Meter meter = component.meter();
        Map<String, Histogram> histograms = HistogramLog.histograms(meter);
        page.open("tr", "id", ReportPage.anchor(node))
                .leaf("td", node.label(), "class", "name")
                .leaf("td", node.type(), "class", "type");
        number(Integer.toString(node.phase()));
        number(Units.count(meter.received()));
        page.leaf("td", Units.count(meter.rejected()), "class", meter.rejected() > 0 ? "number bad" : "number");
        number(Units.time(meter.nanos()));
        page.open("td").open("svg", "width", 80, "height", 8);
        page.empty("rect", "class", "time", "height", 8, "width", 80.0 * meter.nanos() / mostNanos)
                .close()
                .close();
        latencies(histograms.remove(Meter.BATCH_LATENCY));
        page.leaf("td", String.join("; ", notes(component)), "class", "notes").close();
        histograms.forEach((name, histogram) -> {
            page.open("tr").leaf("td", Units.title(name), "colspan", 7, "class", "number");
            latencies(histogram);
            page.leaf("td", "").close();
        });
    }

    private static List<String> notes(Wiring component) {
        List<String> notes = new ArrayList<>();
        for (Dataset dataset : Dataset.of(component.node())) notes.add(dataset.toString());
        notes.addAll(component.remarks());
        component.meter().figures().forEach((name, figure) -> {
            long value = figure.getAsLong();
            if (value != 0) notes.add(Units.title(name) + " " + Units.of(name, value));
        });
        return notes;
    }

    private void latencies(@Nullable Histogram histogram) {
        if (histogram == null) {
            page.leaf("td", "", "colspan", 4);
            return;
        }
        Charts.latencies(page.open("td"), histogram);
        page.close();
        for (double percentile : new double[] {50, 99, 100})
            number(Units.time(histogram.getValueAtPercentile(percentile)));
    }

    private void number(String text) {
        page.leaf("td", text, "class", "number");
    }

    void partitions() {
        Map<String, long[]> flows = new LinkedHashMap<>();
        for (Wiring component : outcome.job().components()) {
            component.ports().forEach((name, port) -> {
                if (port.flow().depth() > 1
                        && port.records() > 0
                        && !port.flow().diagnostic())
                    flows.put(component.node().label() + "." + name, port.partitions());
            });
        }
        if (flows.isEmpty()) return;
        page.leaf("h2", "Partitions and skew");
        page.openTable(List.of("flow", "#partitions", "#fewest records", "#most records", "#skew", "records in each"));
        flows.forEach((name, sizes) -> {
            page.open("tr").leaf("td", name, "class", "name");
            number(Integer.toString(sizes.length));
            number(Units.count(Arrays.stream(sizes).min().orElseThrow()));
            number(Units.count(Arrays.stream(sizes).max().orElseThrow()));
            number(Skew.percent(sizes) + "%");
            Charts.bars(page.open("td"), sizes, partition -> "partition " + partition);
            page.close().close();
        });
        page.closeTable();
    }
}
