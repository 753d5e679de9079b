package dev.abovo.spark;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.partition.FileSlice;
import dev.abovo.memory.Batch;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes in what a wave's tasks send back to the driver: their records, their counts and their failures. */
final class Intake {
    private final Job job;
    private final SpoolFolder spools;

    Intake(Job job, SpoolFolder spools) {
        this.job = job;
        this.spools = spools;
    }

    /** @param dealt whether the fragment's head was dealt its records, as opposed to reading files */
    void take(Placement.Fragment fragment, Wave wave, boolean dealt, List<TaskReport> reports) {
        Wiring head = job.component(fragment.head().label());
        noteSlices(wave.slices(), reports);
        TaskReport failed = firstFailure(head.node(), dealt, reports);
        List<TaskReport> counted = failed == null ? reports : reports.subList(0, failed.task() + 1);
        try {
            replay(head, wave.toDriver(), counted);
        } finally {
            count(fragment, counted);
        }
        if (failed != null) fail(requireNonNull(failed.failure()));
    }

    private void noteSlices(List<FileSlice> slices, List<TaskReport> reports) {
        long before = 0;
        for (int i = 0; i < slices.size(); i++) {
            FileSlice slice = slices.get(i);
            if (slice.from() == 0) before = 0;
            job.origins().addSlice(slice.name(), before);
            job.bytesRead().add(slice.to() - slice.from());
            before += reports.get(i).lines();
        }
    }

    /** The one that a single host would have met first: in a head that was dealt its records, that of the earliest record. */
    private static @Nullable TaskReport firstFailure(Node head, boolean dealt, List<TaskReport> reports) {
        return reports.stream()
                .filter(report -> report.failure() != null)
                .min(Comparator.comparingLong(report -> {
                    String message = requireNonNull(report.failure());
                    return dealt && message.startsWith(head.label() + ": ") ? Origins.namedIn(message) : Long.MAX_VALUE;
                }))
                .orElse(null);
    }

    void fail(String message) {
        job.workers().once(worker -> {
            throw new JobFailure(job.origins().resolve(worker, message));
        });
    }

    private void replay(Wiring head, List<Wave.ToDriver> flows, List<TaskReport> reports) {
        List<Port> ports = flows.stream()
                .map(flow -> job.component(flow.label()).port(flow.port()))
                .toList();
        List<RowLayout> layouts = new ArrayList<>();
        for (int i = 0; i < flows.size(); i++)
            layouts.add(flows.get(i).carried().layout(ports.get(i).flow()));
        for (TaskReport report : reports) {
            Spool spool = report.spool();
            if (spool == null) continue;
            spool.pump(
                    head,
                    layouts,
                    (worker, flow, batch) -> ports.get(flow)
                            .push(
                                    worker,
                                    flows.get(flow).port().equals("error")
                                            ? resolved(worker, ports.get(flow), batch)
                                            : batch));
            spools.delete(Path.of(spool.path()));
        }
    }

    private Batch resolved(Worker worker, Port errors, Batch batch) {
        List<List<String>> lines = new ArrayList<>();
        for (int row = 0; row < batch.size(); row++)
            lines.add(List.of(job.origins()
                    .resolve(worker, Text.string(Mem.word(batch.stored(0), row)))
                    .replace('\n', ' ')));
        return errors.codec().of(batch.scratch(), lines);
    }

    /** The tasks' counts take the place of what the stand-ins have counted of the records that passed the driver. */
    private void count(Placement.Fragment fragment, List<TaskReport> reports) {
        for (Node node : fragment.nodes) {
            Wiring component = job.component(node.label());
            TaskReport.Counts.of(component).addTo(component, -1);
            for (TaskReport report : reports) {
                TaskReport.Counts counts = report.counts().get(node.label());
                if (counts != null) counts.addTo(component, 1);
            }
            component.meter().report("tasks", reports::size);
        }
        long spilled = reports.stream().mapToLong(TaskReport::spilledBytes).sum();
        job.component(fragment.head().label()).meter().report("bytes_spilled_by_tasks", () -> spilled);
    }
}
