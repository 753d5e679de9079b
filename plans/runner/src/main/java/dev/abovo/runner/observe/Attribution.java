package dev.abovo.runner.observe;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/** Gives each CPU sample of a {@link Profile} to the component whose work most closely encloses it on its thread. */
final class Attribution {
    private static final int METHODS_SHOWN = 3;

    private static final class Sample {
        final String method;
        String component = "(no component)";
        long enclosingNanos = Long.MAX_VALUE;

        Sample(String method) {
            this.method = method;
        }
    }

    private final Map<Long, NavigableMap<Instant, Sample>> byThread = new HashMap<>();

    private Attribution() {}

    /** A table of the components by their share, each with its hottest methods. */
    static String of(Path recording) throws IOException {
        Attribution attribution = new Attribution();
        read(recording, Profile.SAMPLE, attribution::add);
        read(recording, Profile.WORK, attribution::claim);
        return attribution.table(recording);
    }

    private static void read(Path recording, String type, Consumer<RecordedEvent> action) throws IOException {
        try (RecordingFile file = new RecordingFile(recording)) {
            while (file.hasMoreEvents()) {
                RecordedEvent event = file.readEvent();
                if (event.getEventType().getName().equals(type)) action.accept(event);
            }
        }
    }

    private NavigableMap<Instant, Sample> samples(RecordedEvent event, String threadField) {
        return byThread.computeIfAbsent(event.getThread(threadField).getJavaThreadId(), _ -> new TreeMap<>());
    }

    private void add(RecordedEvent event) {
        if (event.getStackTrace() == null
                || event.getStackTrace().getFrames().isEmpty()
                || event.getThread("sampledThread") == null) return;
        RecordedMethod method = event.getStackTrace().getFrames().getFirst().getMethod();
        String type = method.getType().getName();
        String name = type.startsWith("dev.abovo.dml.compile.") && type.contains(".0x")
                ? "compiled DML"
                : type.replaceFirst("^([a-z_0-9]+\\.)+", "") + "." + method.getName();
        samples(event, "sampledThread").put(event.getStartTime(), new Sample(name.intern()));
    }

    private void claim(RecordedEvent work) {
        long nanos = work.getDuration().toNanos();
        for (Sample sample : samples(work, "eventThread")
                .subMap(work.getStartTime(), work.getEndTime())
                .values()) {
            if (nanos >= sample.enclosingNanos) continue;
            sample.enclosingNanos = nanos;
            sample.component = work.getString("component");
        }
    }

    private String table(Path recording) {
        List<Sample> all = byThread.values().stream()
                .flatMap(samples -> samples.values().stream())
                .toList();
        StringBuilder text = new StringBuilder("abovo: " + all.size() + " CPU samples in " + recording + "\n");
        for (List<Sample> own : largestFirst(all, sample -> sample.component)) {
            String methods = largestFirst(own, sample -> sample.method).stream()
                    .limit(METHODS_SHOWN)
                    .map(hits -> hits.getFirst().method + " " + 100 * hits.size() / own.size() + "%")
                    .collect(Collectors.joining(", "));
            text.append(String.format(
                    Locale.ROOT,
                    "%12.1f%%  %s: %s\n",
                    100.0 * own.size() / all.size(),
                    own.getFirst().component,
                    methods));
        }
        return text.toString();
    }

    private static List<List<Sample>> largestFirst(List<Sample> samples, Function<Sample, String> group) {
        return samples.stream().collect(Collectors.groupingBy(group)).values().stream()
                .sorted((a, b) -> b.size() - a.size())
                .toList();
    }
}
