package dev.abovo.runtime.recovery;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An input that goes as its stage is committed. Doing that again after a crash does no harm.
 *
 * @param archived where it moves to, on the same file system; null to delete it
 */
public record Removal(Path file, @Nullable Path archived) {
    List<String> cells() {
        return List.of(file.toString(), archived == null ? "" : archived.toString());
    }

    static Removal of(List<String> cells) {
        return new Removal(Path.of(cells.get(0)), cells.get(1).isEmpty() ? null : Path.of(cells.get(1)));
    }

    /** Makes the removals, durably. */
    static void applyAll(Disk disk, List<Removal> removals) {
        Set<Path> folders = new LinkedHashSet<>();
        try {
            for (Removal removal : removals) {
                if (removal.archived == null) {
                    disk.delete(removal.file);
                } else {
                    Path archive = requireNonNull(removal.archived.getParent());
                    if (folders.add(archive) && !Files.isDirectory(archive)) disk.createFolders(archive);
                    if (Files.exists(removal.file, LinkOption.NOFOLLOW_LINKS))
                        disk.rename(removal.file, removal.archived);
                }
            }
            for (Removal removal : removals) folders.add(requireNonNull(removal.file.getParent()));
            for (Path folder : folders) disk.syncFolder(folder);
        } catch (IOException e) {
            throw new JobFailure(
                    "clear away the files in " + removals.getFirst().file.getParent(), e);
        }
    }
}
