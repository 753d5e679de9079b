package dev.abovo.components.continuous;

import dev.abovo.memory.FolderWatch;
import dev.abovo.mfs.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells which files in a folder are complete. */
final class Arrivals implements AutoCloseable {
    /** The names under which programs write a file that they will then rename. */
    private static final Pattern UNFINISHED =
            Pattern.compile("(?is)\\..*|.*(~|\\.(tmp|temp|part|partial|filepart|crdownload))");

    private record Sighting(String stamp, long sinceNanos, boolean predatesJob) {}

    private final Path folder;
    private final PathMatcher pattern;
    private final long settleNanos;
    private final FolderWatch watch;
    private Map<String, Sighting> sightings = new HashMap<>();
    private boolean closedToNewFiles;
    private boolean settling;
    private boolean firstLook = true;

    /** @param folder a real path */
    Arrivals(Path folder, PathMatcher pattern, long settleNanos) {
        this.folder = folder;
        this.pattern = pattern;
        this.settleNanos = settleNanos;
        watch = new FolderWatch(folder);
    }

    /** The names in a folder that match, in order. */
    List<String> list(Path in) throws IOException {
        try (Stream<Path> files = Files.list(in)) {
            return files.map(Path::getFileName)
                    .filter(name -> isWanted(pattern, name))
                    .map(Path::toString)
                    .sorted()
                    .toList();
        }
    }

    static boolean isWanted(PathMatcher pattern, Path name) {
        return pattern.matches(name) && !UNFINISHED.matcher(name.toString()).matches();
    }

    /** A listing can show a file that comes while it is made, yet miss one that came just before. A second has that too. */
    private List<String> listWithoutGaps() throws IOException {
        List<String> names = list(folder);
        List<String> fresh =
                names.stream().filter(name -> !sightings.containsKey(name)).toList();
        if (fresh.isEmpty()) return names;
        return list(folder).stream()
                .filter(name -> sightings.containsKey(name) || name.compareTo(fresh.getLast()) <= 0)
                .toList();
    }

    /** From now on, passes over every file that is not there yet as it will stay. */
    void closeToNewFiles() throws IOException {
        settled();
        closedToNewFiles = true;
    }

    /**
     * The files that were renamed into place, or have not changed for a while, in the order of their names. None passes a
     * file that waits only because the job has just begun.
     */
    List<String> settled() throws IOException {
        Map<String, BasicFileAttributes> files = new LinkedHashMap<>();
        for (String name : listWithoutGaps()) {
            try {
                files.put(name, Files.readAttributes(folder.resolve(name), BasicFileAttributes.class));
            } catch (NoSuchFileException _) {
                // Its sender has just renamed it.
            }
        }
        watch.catchUp();
        Map<String, Sighting> now = new HashMap<>();
        List<String> settled = new ArrayList<>();
        settling = false;
        // One time for the whole look, so that files that are found together settle together.
        long nanos = System.nanoTime();
        boolean heldBack = false;
        for (Map.Entry<String, BasicFileAttributes> entry : files.entrySet()) {
            String name = entry.getKey();
            BasicFileAttributes file = entry.getValue();
            FolderWatch.Event event = watch.lastEvent(name);
            if (!file.isRegularFile()
                    || event == FolderWatch.Event.WRITTEN
                    || (event == FolderWatch.Event.CREATED && file.size() == 0)) continue;
            Sighting sighting = sightings.get(name);
            if (sighting == null || !sighting.stamp().equals(Stamp.of(file))) {
                if (closedToNewFiles) continue;
                sighting = new Sighting(Stamp.of(file), nanos, firstLook);
            }
            now.put(name, sighting);
            if (event == FolderWatch.Event.RENAMED_INTO_PLACE || nanos - sighting.sinceNanos() >= settleNanos) {
                if (!heldBack) settled.add(name);
            } else {
                settling = true;
                heldBack |= sighting.predatesJob();
            }
        }
        firstLook = false;
        sightings = now;
        return settled;
    }

    /** Whether the last look found a file that needs only more time. */
    boolean isSettling() {
        return settling;
    }

    /** Whether a file is as the last look found it. It is then forgotten. */
    boolean isUnchanged(String name) {
        Sighting sighting = sightings.remove(name);
        return sighting != null && sighting.stamp().equals(Stamp.of(folder.resolve(name)));
    }

    /** The files that a process has open for writing, as far as this user may know. The watch misses those opened before it. */
    Set<String> openForWriting() {
        Set<String> open = new HashSet<>();
        for (String process : namesIn("/proc")) {
            if (!Character.isDigit(process.charAt(0))) continue;
            for (String descriptor : namesIn("/proc/" + process + "/fd")) {
                try {
                    Path link = Path.of("/proc", process, "fd", descriptor);
                    Path file = Files.readSymbolicLink(link);
                    if (folder.equals(file.getParent())
                            && Files.getPosixFilePermissions(link, LinkOption.NOFOLLOW_LINKS)
                                    .contains(PosixFilePermission.OWNER_WRITE))
                        open.add(file.getFileName().toString());
                } catch (IOException _) {
                    // It has been closed since.
                }
            }
        }
        return open;
    }

    private static String[] namesIn(String path) {
        return Objects.requireNonNullElse(Path.of(path).toFile().list(), new String[0]);
    }

    @Override
    public void close() {
        watch.close();
    }
}
