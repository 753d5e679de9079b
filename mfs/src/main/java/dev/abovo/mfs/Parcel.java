package dev.abovo.mfs;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A new edition of a partition, on its way to its data folder. It is stored there as {@code @EDITION@NAME}.
 *
 * @param source a file that all hosts share
 * @param name the multifile's path within its system
 * @param kept the only other edition that is still needed; null to keep all
 */
public record Parcel(
        String source,
        HostPath folder,
        String identity,
        int partition,
        String name,
        String edition,
        @Nullable String kept)
        implements Serializable {
    private static final String EDITION = "\\p{XDigit}+-\\p{XDigit}+";

    /** The name stays last, since its ending tells how a file is compressed. */
    static Path inEdition(Path file, String edition) {
        return file.resolveSibling("@" + edition + "@" + file.getFileName());
    }

    /** On the folder's host. It may be run again, and even twice at once. */
    public void store(Disk disk) {
        Path file = Path.of(folder.path()).resolve(name);
        Path parent = requireNonNull(file.getParent());
        try {
            MultifileSystem.adopt(disk, Path.of(folder.path()), identity, partition);
            disk.createFolders(parent);
            removeOtherEditions(disk, file);
            Path attempt = inEdition(
                    file,
                    edition + "+" + Long.toHexString(ThreadLocalRandom.current().nextLong()));
            try (Disk.Handle copy = disk.open(attempt, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                copy.copy(Path.of(source), 0);
                copy.sync();
            }
            disk.rename(attempt, inEdition(file, edition));
            for (Path above = parent; above != null && above.startsWith(folder.path()); above = above.getParent())
                disk.syncFolder(above);
        } catch (IOException e) {
            throw new JobFailure("write partition " + partition + " of " + name + " in " + folder, e);
        }
    }

    private void removeOtherEditions(Disk disk, Path file) throws IOException {
        if (kept == null) return;
        Pattern named = Pattern.compile("@(" + EDITION + ")(\\+\\p{XDigit}+)?@"
                + Pattern.quote(file.getFileName().toString()));
        try (Stream<Path> others = Files.list(requireNonNull(file.getParent()))) {
            for (Path other : others.toList()) {
                Matcher parts = named.matcher(other.getFileName().toString());
                if (parts.matches()
                        && !parts.group(1).equals(edition)
                        && (!parts.group(1).equals(kept) || parts.group(2) != null)) disk.delete(other);
            }
        }
    }
}
