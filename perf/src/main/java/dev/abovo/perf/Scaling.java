package dev.abovo.perf;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordedMethod;
import jdk.jfr.consumer.RecordingFile;

/**
 * Shows how far the jobs of {@link Race} could use more cores: the speed-up from one worker to two, and the share of a
 * run on one worker that a second could not have taken over. The JIT compiler has the idle core in such a run, so on two
 * cores the speed-up understates that of the work itself.
 *
 * <p>The share has three parts. Start-up is the time of {@code abovo check}. The others come from one more run, in which
 * Flight Recorder times each call of a few of the runtime's methods: time outside the workers or in a task for only one,
 * and time that a worker spends claiming a morsel or behind a gate. The last is an upper bound, since different gates can
 * be held at once. Other locks, morsels of unequal size and the exit of the process are not seen.
 */
public final class Scaling {
    private static final List<String> TRACED = List.of(
            "Job::runStages",
            "Workers::pump",
            "Workers::once",
            "Workers::claim",
            "Gate::enter",
            "Gate::leave",
            "Worker::endMorsel");

    /** The start of a call is a step of 1, and its end a step of -1. */
    private record Edge(Instant time, String method, int step) {}

    private double outside;
    private double inTurn;
    private double parallel;

    private Scaling() {}

    /** Takes {@code --scale=S}, {@code --runs=N}, and jobs such as {@code sort} or {@code sort@512m}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        System.out.println(
                "| job | one worker, s | two, s | speed-up | serial | start-up | outside workers | in turn |\n"
                        + "|---|---|---|---|---|---|---|---|");
        for (String job : Race.jobs(arguments, Race.ALL)) {
            Heat heat = Race.heat(job, Double.parseDouble(options.getOrDefault("--scale", "3")));
            new Scaling().run(job, heat, Integer.parseInt(options.getOrDefault("--runs", "3")));
        }
    }

    private void run(String job, Heat heat, int runs) throws IOException, InterruptedException {
        double one = Double.MAX_VALUE;
        double two = Double.MAX_VALUE;
        double startUp = Double.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            one = Math.min(one, heat.runAbovo("--threads", "1"));
            two = Math.min(two, heat.runAbovo("--threads", "2"));
            startUp = Math.min(startUp, Race.process(heat.command("check")));
        }
        heat.clear();
        shareOut(trace(heat));
        heat.clear();
        double percent = 100 / (startUp + outside + inTurn + parallel);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.2f | %.2fx | %.0f%% | %.0f%% | %.0f%% | %.0f%% |%n",
                job,
                one,
                two,
                one / two,
                (startUp + outside + inTurn) * percent,
                startUp * percent,
                outside * percent,
                inTurn * percent);
    }

    private static List<Edge> trace(Heat heat) throws IOException, InterruptedException {
        Path recording = Files.createTempFile("scaling", ".jfr");
        try {
            String flags = "ABOVO_JAVA_OPTIONS=-XX:StartFlightRecording:settings=none,filename=" + recording
                    + ",+jdk.MethodTrace#enabled=true,+jdk.MethodTrace#stackTrace=false,+jdk.MethodTrace#filter=dev.abovo.runtime."
                    + String.join(";dev.abovo.runtime.", TRACED);
            Race.process(Stream.concat(Stream.of("env", flags), Stream.of(heat.command("run", "--threads", "1")))
                    .toArray(String[]::new));
            List<Edge> edges = new ArrayList<>();
            for (RecordedEvent call : RecordingFile.readAllEvents(recording)) {
                RecordedMethod method = call.getValue("method");
                // The form of Gate.leave that takes a batch calls the other if it does leave.
                if (method.getDescriptor().contains("Batch")) continue;
                edges.add(new Edge(call.getStartTime(), method.getName(), 1));
                edges.add(new Edge(call.getEndTime(), method.getName(), -1));
            }
            if (edges.isEmpty()) throw new IllegalStateException("the recording has no call of " + TRACED);
            edges.sort(Comparator.comparing(Edge::time));
            return edges;
        } finally {
            Files.delete(recording);
        }
    }

    private void shareOut(List<Edge> edges) {
        int pumps = 0;
        int loneTasks = 0;
        int claims = 0;
        int gates = 0;
        Instant last = edges.getFirst().time();
        for (Edge edge : edges) {
            double seconds = Duration.between(last, edge.time()).toNanos() / 1e9;
            last = edge.time();
            if (pumps == 0 || loneTasks > 0) {
                outside += seconds;
            } else if (claims > 0 || gates > 0) {
                inTurn += seconds;
            } else {
                parallel += seconds;
            }
            switch (edge.method()) {
                case "pump" -> pumps += edge.step();
                case "once" -> loneTasks += edge.step();
                case "claim" -> claims += edge.step();
                case "enter" -> gates += edge.step() > 0 ? 1 : 0;
                case "leave" -> gates -= edge.step() < 0 && gates > 0 ? 1 : 0;
                case "endMorsel" -> gates = 0;
                default -> {}
            }
        }
    }
}
