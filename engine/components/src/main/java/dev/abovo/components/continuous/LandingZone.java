package dev.abovo.components.continuous;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Refusal;
import dev.abovo.mfs.Stamp;
import dev.abovo.runtime.Feed;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.recovery.Removal;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A folder as the feed of a continuous job. A file moves to a subfolder before it is read, so that no later one of its name
 * can take its place, and leaves that with the commit.
 */
public final class LandingZone implements Feed {
    static final String IN_PROGRESS = "in-progress";
    private static final String DONE = "done";
    private static final int MAX_FILES = 1000;
    private static final long MAX_BYTES = 256 << 20;

    /** A folder, and the names to take from it. */
    public record Place(Path folder, String glob) {
        /** From a folder, or a folder and a pattern. */
        public static Place of(String text) {
            Path path = Path.of(text);
            String last = String.valueOf(path.getFileName());
            boolean hasGlob = last.matches(".*[*?\\[{].*") && !Files.isDirectory(path);
            return hasGlob ? new Place(path.resolveSibling(""), last) : new Place(path, "*");
        }

        PathMatcher pattern() {
            return folder.getFileSystem().getPathMatcher("glob:" + glob);
        }

        /** Whether a file written at this path would be taken. */
        public boolean takes(Path file) {
            Path real = RealPaths.of(file);
            Path zone = RealPaths.of(folder);
            return (zone.equals(real.getParent()) || zone.resolve(IN_PROGRESS).equals(real.getParent()))
                    && Arrivals.isWanted(pattern(), requireNonNull(real.getFileName()));
        }
    }

    /** @param keeps whether files that are done are kept */
    record Settings(Place place, long settleNanos, boolean keeps) {}

    private final Wiring wiring;
    private final Settings settings;
    private final Cadence cadence;
    private final Disk disk;
    private boolean draining;
    private Path folder;
    private @Nullable Arrivals arrivals;
    private List<String> due = List.of();
    private long lastTaken = System.nanoTime();

    LandingZone(Wiring wiring, Settings settings, Cadence cadence, boolean untilDrained) {
        this.wiring = wiring;
        this.settings = settings;
        this.cadence = cadence;
        draining = untilDrained;
        disk = wiring.job().options().disk();
        folder = settings.place().folder();
    }

    private JobFailure failure(IOException cause) {
        return wiring.failure(
                "cannot use the landing zone " + settings.place().folder() + ": " + JobFailure.reason(cause));
    }

    private Path inProgress() {
        return folder.resolve(IN_PROGRESS);
    }

    @Override
    public void open() {
        try {
            folder = folder.toRealPath();
            wiring.job()
                    .own(inProgress(), "the landing zone " + settings.place().folder());
            disk.createFolders(inProgress());
            if (settings.keeps()) disk.createFolders(folder.resolve(DONE));
            disk.syncFolder(folder);
            arrivals = new Arrivals(folder, settings.place().pattern(), settings.settleNanos());
            // The first look tells which files were there before the job.
            arrivals.settled();
        } catch (IOException e) {
            throw failure(e);
        }
        if (draining) drain();
    }

    @Override
    public void drain() {
        draining = true;
        try {
            requireNonNull(arrivals).closeToNewFiles();
        } catch (IOException e) {
            throw failure(e);
        }
    }

    @Override
    public Supply poll() {
        Arrivals zone = requireNonNull(arrivals);
        due = List.of();
        try {
            if (!zone.list(inProgress()).isEmpty()) return Supply.DUE;
            List<String> complete = zone.settled();
            if (!complete.isEmpty() && (draining || cadence.isTime(lastTaken) || isFull(portion(complete)))) {
                complete.removeAll(zone.openForWriting());
                due = portion(complete);
            }
        } catch (IOException e) {
            throw failure(e);
        }
        return !due.isEmpty() ? Supply.DUE : draining && !zone.isSettling() ? Supply.ENDED : Supply.AWAITED;
    }

    private List<String> portion(List<String> names) {
        int count = 0;
        for (long bytes = 0; count < names.size() && !isFull(count, bytes); count++) bytes += size(names.get(count));
        return names.subList(0, count);
    }

    private boolean isFull(List<String> names) {
        return isFull(names.size(), names.stream().mapToLong(this::size).sum());
    }

    private boolean isFull(int files, long bytes) {
        return files >= (cadence.perFile() ? 1 : MAX_FILES) || bytes >= MAX_BYTES;
    }

    private long size(String name) {
        return folder.resolve(name).toFile().length();
    }

    /** The source of one compute point, given one that reads all the files in progress. */
    Operator operator(Operator reader) {
        return new Operator() {
            private final Map<String, String> stamps = new LinkedHashMap<>();

            @Override
            public void start() {
                for (String name : take())
                    stamps.put(name, Stamp.of(inProgress().resolve(name)));
                reader.start();
            }

            @Override
            public void finish() {
                reader.finish();
                stamps.forEach(LandingZone.this::consume);
                wiring.took(List.copyOf(stamps.keySet()));
            }
        };
    }

    private List<String> take() {
        Arrivals zone = requireNonNull(arrivals);
        try {
            for (String name : due) {
                if (zone.isUnchanged(name))
                    disk.rename(folder.resolve(name), inProgress().resolve(name));
            }
            List<String> names = zone.list(inProgress());
            List<String> again = wiring.portionInDoubt();
            if (again != null && !again.equals(names))
                throw new Refusal("a database may have committed the files " + again + ", so " + inProgress()
                        + " must hold just those; put that back");
            if (names.isEmpty()) return names;
            lastTaken = System.nanoTime();
            disk.syncFolder(inProgress());
            disk.syncFolder(folder);
            return names;
        } catch (IOException e) {
            throw failure(e);
        }
    }

    private void consume(String name, String stamp) {
        Path file = inProgress().resolve(name);
        if (!Stamp.of(file).equals(stamp))
            throw wiring.failure(
                    file
                            + " changed while it was read; run the job again once it is complete, and have its sender rename files into place, or raise 'settle'");
        Path archived = folder.resolve(DONE).resolve(name);
        while (settings.keeps() && Files.exists(archived, LinkOption.NOFOLLOW_LINKS))
            archived = archived.resolveSibling(name + "." + System.currentTimeMillis());
        wiring.consumes(new Removal(file, settings.keeps() ? archived : null));
    }

    @Override
    public void close() {
        if (arrivals != null) arrivals.close();
    }
}
