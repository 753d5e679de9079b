package dev.abovo.components.continuous;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.mfs.Output;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Origins;
import dev.abovo.runtime.Source;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.nio.file.Files;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One subscriber's way through a queue: what is waiting for it, the reading of that, and the move of its cursor. */
final class Subscription {
    /**
     * How much to take at most.
     *
     * @param before the number of the first segment not to take
     * @param toMarker whether to stop at an end marker
     */
    record Bounds(long records, long segments, long before, boolean toMarker) {}

    /** Why a portion ends where it does. */
    enum Ending {
        DRAINED,
        FULL,
        MARKER,
        /** The next segment has another format. */
        FORMAT
    }

    record Portion(QueuePlace end, Ending ending) {}

    /** Takes some records in their turn, and says how many of them it wants; fewer than all ends the reading. */
    interface Sieve {
        int wanted(Worker worker, Batch batch);
    }

    private final Wiring wiring;
    private final String subscriber;
    private final RecordType format;
    private final DurableQueue queue;
    private final NavigableMap<Long, SegmentFile.Contents> seen = new TreeMap<>();
    private String fittingFormat;
    private QueuePlace cursor;

    /** The last part that was read of the cursor's segment, which saves walking a long one from its start. */
    private SegmentFile.@Nullable Extent lastRead;

    /** Claims the subscriber. */
    Subscription(Wiring wiring, String queueName, String subscriber) {
        this.wiring = wiring;
        this.subscriber = subscriber;
        format = wiring.port("out").flow().format();
        fittingFormat = format.toString();
        queue = DurableQueue.open(queueName);
        queue.requireSubscriber(subscriber);
        wiring.job().own(queue.cursorFile(subscriber), queue.describe(subscriber));
        cursor = queue.cursor(subscriber);
        long expected = cursor.segment();
        for (long number = queue.nextSegment(); expected < number; expected++) {
            if (!Files.exists(queue.segmentFile(expected))) throw missing(expected);
        }
        queue.trim(wiring.job().options().disk());
    }

    private JobFailure missing(long segment) {
        return wiring.failure(queue.segmentFile(segment) + " is missing, and has not been consumed; restore it");
    }

    DurableQueue queue() {
        return queue;
    }

    QueuePlace cursor() {
        return cursor;
    }

    private SegmentFile.@Nullable Contents contents(long number) {
        if (!seen.containsKey(number)) {
            boolean followed = Files.exists(queue.segmentFile(number + 1));
            if (!Files.exists(queue.segmentFile(number))) {
                if (followed) throw missing(number);
                return null;
            }
            try (SegmentFile segment = new SegmentFile(queue.segmentFile(number))) {
                seen.put(number, segment.contents());
            }
        }
        return seen.get(number);
    }

    private boolean fits(String published) {
        if (!published.equals(fittingFormat)
                && Program.parse(SourceText.of(queue.name(), published))
                        .format()
                        .sameAs(format)) fittingFormat = published;
        return published.equals(fittingFormat);
    }

    /** What is waiting. Records of another format fail the job once they are the next to be taken. */
    Portion waiting(Bounds bounds) {
        QueuePlace place = cursor;
        for (long left = bounds.records(); left > 0 && place.segment() - cursor.segment() < bounds.segments(); ) {
            SegmentFile.Contents next = place.segment() < bounds.before() ? contents(place.segment()) : null;
            if (next == null) return new Portion(place, Ending.DRAINED);
            if (next.rows() > 0 && !fits(next.description())) {
                if (place.equals(cursor)) throw otherFormat(place);
                return new Portion(place, Ending.FORMAT);
            }
            if (next.rows() - place.record() > left)
                return new Portion(new QueuePlace(place.segment(), place.record() + left), Ending.FULL);
            left -= next.rows() - place.record();
            place = new QueuePlace(place.segment() + 1, 0);
            if (next.marked() && bounds.toMarker()) return new Portion(place, Ending.MARKER);
        }
        return new Portion(place, Ending.FULL);
    }

    JobFailure otherFormat(QueuePlace place) {
        return wiring.failure(
                queue.segmentFile(place.segment()) + " was published in another format; subscribe with this one:\n"
                        + requireNonNull(contents(place.segment())).description());
    }

    /** Where the portion ends that must be taken again; null if the subscriber is free to choose. */
    @Nullable
    QueuePlace endInDoubt() {
        List<String> portion = wiring.portionInDoubt();
        return portion == null ? null : portion.isEmpty() ? cursor : QueuePlace.of(portion);
    }

    /** Sends on the records up to a place, or as many as a sieve wants, and has the cursor move past them with the commit. */
    void take(QueuePlace end, @Nullable Sieve sieve) {
        QueuePlace start = cursor;
        for (boolean more = true; more && !cursor.equals(end); ) {
            try (SegmentFile segment = new SegmentFile(queue.segmentFile(cursor.segment()))) {
                boolean partly = cursor.segment() == end.segment();
                Reading reading = new Reading(
                        segment, partly ? end.record() : segment.contents().rows(), sieve);
                wiring.pump(reading);
                more = !reading.refused;
                cursor = more && !partly
                        ? new QueuePlace(cursor.segment() + 1, 0)
                        : new QueuePlace(cursor.segment(), reading.end);
                if (!more || !partly) lastRead = null;
            }
        }
        seen.headMap(cursor.segment()).clear();
        if (cursor.equals(start)) return;
        wiring.took(cursor.cells());
        Job job = wiring.job();
        job.publication()
                .open(queue.cursorFile(subscriber).toString(), job.grantUntilEnd(0), 0, Output.Mode.REPLACE)
                .append(DurableQueue.CURSOR.encode(List.of(cursor.cells())));
        job.onceFinal(() -> queue.trim(job.options().disk()));
    }

    /** The rows of one segment from the cursor to an end. */
    private final class Reading implements Source {
        private final SegmentFile segment;
        private final @Nullable Sieve sieve;
        private final Gate gate = new Gate(wiring.workers());
        private final Origins.Chunks chunks = wiring.job()
                .origins()
                .beginFile(queue.segmentFile(cursor.segment()).toString(), cursor.record());
        private SegmentFile.@Nullable Extent next;
        private volatile long end;
        private volatile boolean refused;

        Reading(SegmentFile segment, long end, @Nullable Sieve sieve) {
            this.segment = segment;
            this.end = end;
            this.sieve = sieve;
            next = lastRead != null ? lastRead : segment.first();
            while (next != null && next.firstRow() + next.rows() <= cursor.record()) next = segment.after(next);
        }

        @Override
        public @Nullable Runnable claim(Worker worker) {
            SegmentFile.Extent part = next;
            if (part == null) return null;
            long from = Math.max(part.firstRow(), cursor.record());
            int count = (int) (Math.min(end, part.firstRow() + part.rows()) - Math.min(from, end));
            if (count == 0) return null;
            lastRead = part;
            next = segment.after(part);
            long origin = chunks.next();
            wiring.job().origins().counted(origin, count);
            return () -> send(worker, unpack(worker.scratch(), part, from, count, origin), from);
        }

        private Batch unpack(Scratch scratch, SegmentFile.Extent part, long from, int count, long origin) {
            long rows = scratch.column(part.rows());
            Rows.split(scratch, segment.verifiedBody(part), part.rows(), rows);
            wiring.job().bytesRead().add(part.length());
            return PackedRecords.unpack(
                    wiring.port("out"), scratch, rows + 8 * (from - part.firstRow()), count, origin);
        }

        private void send(Worker worker, Batch batch, long from) {
            int wanted = batch.size();
            if (sieve != null) {
                gate.enter(worker);
                wanted = refused ? 0 : sieve.wanted(worker, batch);
                if (!refused && wanted < batch.size()) {
                    refused = true;
                    end = from + wanted;
                }
                gate.leave(worker);
            }
            wiring.meter().addReceived(wanted);
            wiring.port("out").push(worker, wanted == batch.size() ? batch : batch.slice(0, wanted, true));
        }
    }
}
