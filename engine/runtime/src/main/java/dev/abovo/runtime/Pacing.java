package dev.abovo.runtime;

import dev.abovo.memory.JobFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** Decides when a continuous job's next compute point begins, and when there are no more. */
final class Pacing {
    private static final long LEAST_PAUSE_NANOS = 5_000_000;

    private final Collection<Wiring> components;
    private final List<Feed> feeds = new ArrayList<>();
    private final BooleanSupplier askedToStop;
    private boolean draining;

    Pacing(Collection<Wiring> components, BooleanSupplier askedToStop) {
        this.components = components;
        this.askedToStop = askedToStop;
        for (Wiring component : components) {
            if (component.lasting() instanceof Feed feed) feeds.add(feed);
        }
    }

    boolean hasFeeds() {
        return !feeds.isEmpty();
    }

    void open() {
        for (Feed feed : feeds) feed.open();
    }

    /** Waits until a compute point is due; false if none ever will be. */
    boolean awaitNext() {
        while (true) {
            long start = System.nanoTime();
            if (!draining && askedToStop.getAsBoolean()) {
                draining = true;
                for (Feed feed : feeds) feed.drain();
            }
            Set<Feed.Supply> supplies = EnumSet.noneOf(Feed.Supply.class);
            for (Feed feed : feeds) supplies.add(feed.poll());
            if (supplies.contains(Feed.Supply.DUE)) {
                if (components.stream().noneMatch(Wiring::isHeldBack)) return true;
                // The consumer may be gone for good, and what is not taken stays where it is.
                if (draining) return false;
            } else if (!supplies.contains(Feed.Supply.AWAITED)) {
                return false;
            }
            if (Thread.interrupted()) throw new JobFailure("the job was interrupted");
            // Looking at a long backlog must not take a whole CPU.
            LockSupport.parkNanos(Math.max(LEAST_PAUSE_NANOS, 2 * (System.nanoTime() - start)));
        }
    }
}
