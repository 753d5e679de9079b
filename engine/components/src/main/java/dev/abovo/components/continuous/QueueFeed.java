package dev.abovo.components.continuous;

import static java.util.Objects.requireNonNull;

import dev.abovo.runtime.Feed;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import org.jspecify.annotations.Nullable;

/** A queue as the feed of a continuous job. */
final class QueueFeed implements Feed {
    /** Without a count, a backlog is still committed in steps, each long enough to hide the cost of a commit. */
    private static final long MAX_RECORDS = 10_000_000;

    private final Wiring wiring;
    private final String queue;
    private final String subscriber;
    private final Cadence cadence;
    private final Subscribe.Until until;
    private @Nullable Subscription opened;
    private Subscription.@Nullable Portion due;
    private long before = Long.MAX_VALUE;
    private long lastTaken = System.nanoTime();
    private boolean passedMarker;

    QueueFeed(Wiring wiring, String queue, String subscriber, Cadence cadence, Subscribe.Until until) {
        this.wiring = wiring;
        this.queue = queue;
        this.subscriber = subscriber;
        this.cadence = cadence;
        this.until = until;
    }

    @Override
    public void open() {
        opened = new Subscription(wiring, queue, subscriber);
        if (until == Subscribe.Until.DRAINED) drain();
    }

    @Override
    public void drain() {
        before = Math.min(before, requireNonNull(opened).queue().nextSegment());
    }

    @Override
    public Supply poll() {
        Subscription subscription = requireNonNull(opened);
        boolean draining = before < Long.MAX_VALUE;
        due = null;
        if (passedMarker) return Supply.ENDED;
        Subscription.Portion portion = subscription.waiting(bounds());
        if (portion.end().equals(subscription.cursor())) return draining ? Supply.ENDED : Supply.AWAITED;
        // A full queue holds back its publisher, so the count might never be reached.
        if (portion.ending() == Subscription.Ending.DRAINED
                && !draining
                && !cadence.isTime(lastTaken)
                && !subscription.queue().isFull()) return Supply.AWAITED;
        due = portion;
        return Supply.DUE;
    }

    private Subscription.Bounds bounds() {
        return new Subscription.Bounds(
                cadence.records() > 0 ? cadence.records() : cadence.perFile() ? Long.MAX_VALUE : MAX_RECORDS,
                cadence.perFile() ? 1 : Long.MAX_VALUE,
                before,
                until == Subscribe.Until.END_MARKER);
    }

    /** The source of one compute point. */
    Operator operator() {
        return new Operator() {
            @Override
            public void finish() {
                Subscription subscription = requireNonNull(opened);
                QueuePlace again = subscription.endInDoubt();
                if (again != null) {
                    Subscription.Portion toMarker = subscription.waiting(bounds());
                    due = toMarker.end().equals(again)
                            ? toMarker
                            : new Subscription.Portion(again, Subscription.Ending.FULL);
                }
                if (due == null) return;
                lastTaken = System.nanoTime();
                passedMarker = due.ending() == Subscription.Ending.MARKER;
                subscription.take(due.end(), null);
            }
        };
    }

    @Override
    public void close() {}
}
