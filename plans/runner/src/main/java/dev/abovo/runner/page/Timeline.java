package dev.abovo.runner.page;

import dev.abovo.runtime.Job;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Samples a job's memory and spill as it runs. A long job gets coarser samples, not more of them. */
final class Timeline {
    record Point(long nanos, long memory, long spilled, int phase) {}

    private static final int MAX_POINTS = 600;

    private final Job job;
    private final long start = System.nanoTime();
    private final List<Point> points = new ArrayList<>();
    private volatile long intervalNanos = 2_000_000;
    private boolean stopped;

    Timeline(Job job) {
        this.job = job;
        sample();
        Thread.ofPlatform().name("timeline").daemon().start(() -> {
            do {
                LockSupport.parkNanos(intervalNanos);
            } while (sample());
        });
    }

    private synchronized boolean sample() {
        if (stopped) return false;
        if (points.size() == MAX_POINTS) {
            for (int i = 0; i < points.size(); i++)
                points.remove(points.get(i).memory() < points.get(i + 1).memory() ? i : i + 1);
            intervalNanos *= 2;
        }
        points.add(new Point(
                System.nanoTime() - start,
                job.ledger().used(),
                job.spillArea().spilledBytes(),
                job.stage() / Node.STAGES_PER_PHASE));
        return true;
    }

    synchronized List<Point> stop() {
        sample();
        stopped = true;
        return List.copyOf(points);
    }
}
