package dev.abovo.runtime.recovery;

import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Stamp;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one stage has read. */
public final class StageInputs {
    private record Seen(String stamp, long size, @Nullable Object identity) {}

    private final Map<Path, Seen> files = new LinkedHashMap<>();
    private final Set<String> unrepeatable = new LinkedHashSet<>();
    final Map<String, List<String>> portions = new LinkedHashMap<>();
    final List<Removal> removals = new ArrayList<>();

    public synchronized void addPortion(String label, List<String> portion) {
        portions.put(label, portion);
    }

    public synchronized void addRemoval(Removal removal) {
        removals.add(removal);
    }

    public synchronized void addFile(Path path) {
        if (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
            addUnrepeatable("the pipe or device " + path);
        } else {
            files.putIfAbsent(path.toAbsolutePath(), see(path));
        }
    }

    public synchronized void addUnrepeatable(String what) {
        unrepeatable.add(what);
    }

    private static Seen see(Path path) {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            return new Seen(Stamp.of(file), file.size(), file.fileKey());
        } catch (IOException e) {
            return new Seen(Stamp.of(path), 0, null);
        }
    }

    /** A file that is cut short while it is read need not fault: it may just seem to end early, or in zeros. */
    public synchronized void requireNoneShrank() {
        files.forEach((path, before) -> {
            Seen now = see(path);
            if (now.size() < before.size() && Objects.equals(now.identity(), before.identity()))
                throw new JobFailure(path
                        + " became shorter while the job was reading it; run the job again once the file is complete");
        });
    }

    /** Whether it read a file, under any name. */
    synchronized boolean includes(Path file) {
        Object identity = see(file).identity();
        for (Seen seen : files.values()) {
            if (identity != null && identity.equals(seen.identity())) return true;
        }
        return false;
    }

    synchronized void addTo(Journal journal) {
        files.forEach((path, seen) -> journal.files.put(path.toString(), seen.stamp()));
        journal.unrepeatable.addAll(unrepeatable);
    }
}
