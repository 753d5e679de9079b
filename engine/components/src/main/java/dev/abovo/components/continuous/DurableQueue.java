package dev.abovo.components.continuous;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Setting;
import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Claims;
import dev.abovo.mfs.Refusal;
import dev.abovo.mfs.Sealed;
import dev.abovo.mfs.StagedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A folder with a numbered segment for each commit of its publisher, and a cursor for each subscriber. Jobs publish both as
 * they do any output, so a queue has no commit protocol of its own, and readers take no lock.
 */
public final class DurableQueue {
    private static final Sealed CONTROL = new Sealed("queue", 1);
    static final Sealed CURSOR = new Sealed("cursor", 1);
    private static final String CONTROL_NAME = "queue";
    private static final String SEGMENT_ENDING = ".segment";
    private static final String CURSOR_ENDING = ".cursor";

    /** More would make each look at the folder slow. */
    private static final int MAX_SEGMENTS = 10_000;

    private final String name;
    private final Path folder;
    private final long limit;

    private DurableQueue(String name, Path folder, long limit) {
        this.name = name;
        this.folder = folder;
        this.limit = limit;
    }

    public static boolean exists(String name) {
        return Files.isRegularFile(Path.of(name, CONTROL_NAME));
    }

    /** Throws {@link JobFailure}. */
    public static DurableQueue open(String name) {
        if (!exists(name))
            throw new JobFailure(
                    "there is no queue " + name + "; make it with: abovo queue create " + name + " SUBSCRIBER...");
        try {
            Path folder = Path.of(name).toRealPath();
            return new DurableQueue(
                    name,
                    folder,
                    Long.parseLong(CONTROL.read(folder.resolve(CONTROL_NAME))
                            .getFirst()
                            .get(1)));
        } catch (IOException e) {
            throw new JobFailure("read the queue " + name, e);
        }
    }

    /** Makes a queue or, if it exists, sets its limit and adds the subscribers that it lacks, who start at its end. */
    public static DurableQueue create(Disk disk, String name, List<String> subscribers, long limit) {
        try {
            if (!Files.isDirectory(Path.of(name))) disk.createFolders(Path.of(name));
            DurableQueue queue = new DurableQueue(name, Path.of(name).toRealPath(), limit);
            if (!exists(name)
                    && !queue.names("").stream()
                            .allMatch(file -> file.contains(CURSOR_ENDING) || file.equals(CONTROL_NAME + ".new")))
                throw new IOException("the folder holds other files; choose a new or empty one");
            for (String subscriber : subscribers) {
                if (!queue.subscribers().contains(subscriber))
                    CURSOR.write(
                            disk,
                            queue.cursorFile(subscriber),
                            List.of(new QueuePlace(queue.nextSegment(), 0).cells()));
            }
            CONTROL.write(disk, queue.controlFile(), List.of(List.of("limit", Long.toString(limit))));
            disk.syncFolder(requireNonNull(queue.folder.getParent()));
            return queue;
        } catch (IOException e) {
            throw new JobFailure("create the queue " + name, e);
        }
    }

    public static String subscriberName(Setting name) {
        if (!name.text().matches("[A-Za-z0-9][A-Za-z0-9_-]{0,39}"))
            throw name.position()
                    .error("a subscriber's name is up to 40 letters, digits, _ and -, but this is '" + name.text()
                            + "'");
        return name.text();
    }

    public String name() {
        return name;
    }

    /** The bytes at which it holds back a continuous publisher. */
    public long limit() {
        return limit;
    }

    /** The publisher's claim is on this file. */
    Path controlFile() {
        return folder.resolve(CONTROL_NAME);
    }

    Path cursorFile(String subscriber) {
        return folder.resolve(subscriber + CURSOR_ENDING);
    }

    Path segmentFile(long number) {
        String digits = Long.toString(number);
        return folder.resolve("0".repeat(Math.max(0, 12 - digits.length())) + digits + SEGMENT_ENDING);
    }

    /** The names that have an ending, without it. */
    private List<String> names(String ending) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(ending))
                    .map(file -> file.substring(0, file.length() - ending.length()))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new JobFailure("read the queue " + name, e);
        }
    }

    public List<String> subscribers() {
        return names(CURSOR_ENDING);
    }

    public void requireSubscriber(String subscriber) {
        if (!subscribers().contains(subscriber))
            throw new JobFailure("the queue " + name + " has no subscriber '" + subscriber + "', but only "
                    + String.join(", ", subscribers()) + "; add it with abovo queue create");
    }

    List<Long> segments() {
        return names(SEGMENT_ENDING).stream()
                .filter(digits -> digits.matches("\\d{1,18}"))
                .map(Long::valueOf)
                .sorted()
                .toList();
    }

    public QueuePlace cursor(String subscriber) {
        try {
            return read(cursorFile(subscriber));
        } catch (IOException e) {
            throw new JobFailure("read " + cursorFile(subscriber), e);
        }
    }

    private static QueuePlace read(Path cursor) throws IOException {
        return QueuePlace.of(CURSOR.read(cursor).getFirst());
    }

    /** A segment goes only after every cursor has passed it, so the cursors must be read last. */
    long nextSegment() {
        List<Long> segments = segments();
        long next = segments.isEmpty() ? 0 : segments.getLast() + 1;
        for (String subscriber : subscribers()) {
            QueuePlace cursor = cursor(subscriber);
            next = Math.max(next, cursor.segment());
        }
        return next;
    }

    public long bytes() {
        long bytes = 0;
        for (long number : segments()) bytes += segmentFile(number).toFile().length();
        return bytes;
    }

    boolean isFull() {
        return segments().size() >= MAX_SEGMENTS || bytes() >= limit;
    }

    /** How many records a subscriber has yet to consume. */
    public long waiting(String subscriber) {
        QueuePlace cursor = cursor(subscriber);
        long records = 0;
        for (long number : segments()) {
            if (number < cursor.segment()) continue;
            try (SegmentFile segment = new SegmentFile(segmentFile(number))) {
                records += segment.contents().rows() - (number == cursor.segment() ? cursor.record() : 0);
            } catch (JobFailure failure) {
                if (Files.exists(segmentFile(number))) throw failure;
            }
        }
        return records;
    }

    /** Removes the segments that every subscriber has consumed for good. Any job may do so at any time. */
    void trim(Disk disk) {
        try {
            long needed = Long.MAX_VALUE;
            for (String subscriber : subscribers()) needed = Math.min(needed, firstNeededBy(subscriber));
            for (long number : segments()) {
                if (number < needed && needed < Long.MAX_VALUE) disk.delete(segmentFile(number));
            }
        } catch (IOException | JobFailure _) {
            // The next commit tries again, and a cursor that cannot be read fails its own subscriber.
        }
    }

    /** A rollback may yet put back the cursor's backup, even while this looks. */
    private long firstNeededBy(String subscriber) throws IOException {
        Path cursor = cursorFile(subscriber);
        long needed = read(cursor).segment();
        try {
            return Math.min(needed, read(new StagedFile(cursor).backup()).segment());
        } catch (NoSuchFileException none) {
            return Math.min(needed, read(cursor).segment());
        }
    }

    /**
     * Removes some subscribers or, given none, the whole queue. Throws {@link Refusal} if a job is using them.
     *
     * @param losing whether records may go that they have not consumed
     */
    public void remove(Disk disk, List<String> some, boolean losing) {
        some.forEach(this::requireSubscriber);
        if (some.containsAll(subscribers()) && !some.isEmpty())
            throw new JobFailure("a queue needs a subscriber; add another first, or remove the whole queue");
        List<String> going = some.isEmpty() ? subscribers() : some;
        Claims claims = new Claims(disk, null, "");
        try {
            if (some.isEmpty()) claims.take(controlFile(), "the queue " + name);
            for (String subscriber : going) {
                claims.take(cursorFile(subscriber), describe(subscriber));
                long waiting = losing ? 0 : waiting(subscriber);
                if (waiting > 0)
                    throw new Refusal(describe(subscriber) + " has yet to consume " + waiting
                            + " records; add --force to drop them");
            }
            if (some.isEmpty()) {
                for (long number : segments()) disk.delete(segmentFile(number));
            }
            for (String subscriber : going) disk.delete(cursorFile(subscriber));
            if (some.isEmpty()) disk.delete(controlFile());
            trim(disk);
            claims.release(Set.of());
            if (names("").isEmpty()) disk.delete(folder);
        } catch (IOException e) {
            throw new JobFailure("remove the queue " + name, e);
        } finally {
            claims.release(Set.of());
        }
    }

    String describe(String subscriber) {
        return "the subscriber " + subscriber + " of the queue " + name;
    }
}
