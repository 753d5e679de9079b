package dev.abovo.mfs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The outputs that a job has taken. A claim is a hidden file beside its output, locked while the job runs. Once the job
 * has published there, the claim names the job's journal, and holds for as long as that says the job is unfinished.
 */
public final class Claims {
    private final Disk disk;
    /** The journal's path and the id of the run, a line each; empty for a job that keeps no journal. */
    private final String signature;

    private final @Nullable Path journal;

    private final Map<Path, LockFile> held = new LinkedHashMap<>();
    private final Set<Path> signed = new HashSet<>();

    public Claims(Disk disk, @Nullable Path journal, String runId) {
        this.disk = disk;
        this.journal = journal;
        signature = journal == null ? "" : journal + "\n" + runId + "\n";
    }

    /** Throws {@link Refusal} if another job has the output. */
    public void take(Path target, String name) throws IOException {
        if (held.containsKey(target)) return;
        LockFile lock = LockFile.take(disk, new StagedFile(target).claim());
        if (lock == null) throw new Refusal(name + " is being written by another job; wait for it to end");
        try {
            String text = lock.text();

            Path theirs = journalOf(target, text);
            if (!signature.isEmpty() && text.startsWith(signature)) {
                signed.add(target);
            } else if (theirs != null) {
                Path folder = requireNonNull(theirs.getParent());
                throw new Refusal(name
                        + " is claimed by an unfinished job; repeat that job's command to finish it, or undo it with: abovo rollback "
                        + folder.getFileName() + " --work-dir " + folder.getParent());
            }
            held.put(target, lock);
        } finally {
            if (!held.containsKey(target)) lock.release(disk, false);
        }
    }

    /**
     * The journal that a claim names, by its whole path or, in case both have been moved, by its path from the output. Null
     * unless that run is still unfinished.
     */
    static @Nullable Path journalOf(Path target, String claim) throws IOException {
        String[] lines = claim.split("\n", -1);
        if (lines.length != 4) return null;
        for (Path path :
                List.of(Path.of(lines[0]), target.resolveSibling(lines[2]).normalize())) {
            if (Files.exists(path) && Files.readString(path, ISO_8859_1).contains(lines[1])) return path;
        }
        return null;
    }

    /** Whether an earlier phase of this job has published there. */
    boolean isSigned(Path target) {
        return signed.contains(target);
    }

    /** Makes a claim outlast the process and a power cut. */
    public void signDurably(Path target) throws IOException {
        if (isSigned(target)) return;
        sign(target);
        disk.syncFolder(new StagedFile(target).folder());
    }

    /** Makes a claim outlast the process. Its folder is still to be flushed. */
    void sign(Path target) throws IOException {
        if (!signed.add(target)) return;
        Disk.Handle file = requireNonNull(held.get(target)).handle();
        file.rewrite((signature
                        + (journal == null
                                ? ""
                                : new StagedFile(target).folder().relativize(journal) + "\n"))
                .getBytes(UTF_8));
        file.sync();
    }

    /** Gives up all claims but these, which stay locked. */
    public void keepOnly(Set<Path> kept) {
        for (Path target : List.copyOf(held.keySet())) {
            if (kept.contains(target)) continue;
            requireNonNull(held.remove(target)).release(disk, true);
            signed.remove(target);
        }
    }

    /** Unlocks all claims, and gives up all but these. */
    public void release(Set<Path> kept) {
        held.forEach((target, lock) -> lock.release(disk, !kept.contains(target)));
        held.clear();
        signed.clear();
    }
}
