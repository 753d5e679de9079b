package dev.abovo.runtime.recovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Text;
import dev.abovo.mfs.Claims;
import dev.abovo.mfs.Publication;
import dev.abovo.mfs.Refusal;
import dev.abovo.mfs.StagedFile;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;

/** Notes each file before it is staged, so that what a killed job left can be found even if no plan names it any more. */
final class StagedList implements Publication.Listener {
    private final Disk disk;
    private final Path path;

    StagedList(Disk disk, Path path) {
        this.disk = disk;
        this.path = path;
    }

    /** The list is not flushed: after a power cut, the next job to write each output tidies up beside it. */
    @Override
    public void staging(Path target, Path claimed) throws IOException {
        PinnedText entry = new PinnedText((target + "\0" + claimed + "\0").getBytes(UTF_8));
        try (Disk.Handle file = disk.open(path, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            file.write(entry.address(), Text.length(entry.text()), Disk.Handle.STREAM);
        } finally {
            Reference.reachabilityFence(entry);
        }
    }

    /** Forgets all but some claims, once nothing is staged. */
    void keepOnly(Set<Path> claimed) throws IOException {
        disk.delete(path);
        for (Path each : claimed) staging(each, each);
    }

    /** Removes what was staged, and the backups of all but some files, unless another job has the output by now. */
    void sweep(Claims claims, Set<Path> backedUp) throws IOException {
        if (!Files.exists(path)) return;
        String[] names = new String(Files.readAllBytes(path), UTF_8).split("\0", -1);
        for (int i = 0; i + 2 < names.length && !names[i].isEmpty() && !names[i + 1].isEmpty(); i += 2) {
            StagedFile staged = new StagedFile(Path.of(names[i]));
            Path claimed = Path.of(names[i + 1]);
            try {
                if (!Files.isDirectory(requireNonNull(claimed.getParent()))) continue;
                claims.take(claimed, names[i + 1]);
                disk.delete(staged.path());
                if (!backedUp.contains(staged.target())) disk.delete(staged.backup());
            } catch (Refusal | AccessDeniedException _) {
                // What is there now is another's.
            }
        }
        disk.delete(path);
    }
}
