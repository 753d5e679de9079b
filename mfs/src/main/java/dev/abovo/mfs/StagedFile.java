package dev.abovo.mfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/**
 * The hidden file beside {@code target} that is renamed over it on success. Its writer holds a lock on it, by which
 * others can tell an output in use from the remains of a killed job.
 */
record StagedFile(Path path, Path target) {
    private static final int MAX_LINKS = 40;
    private static final int MAX_NAME_CHARS = 48;

    /** Follows links, so that replacing a file keeps any link to it. */
    static StagedFile beside(Path requested, Disk disk) throws IOException {
        Path target = requested.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) throw new IOException("too many levels of symbolic links");
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        Path folder = requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) disk.createFolders(folder);
        target = folder.toRealPath().resolve(target.getFileName());
        return new StagedFile(
                target.resolveSibling(prefix(target)
                        + Long.toHexString(ThreadLocalRandom.current().nextLong())),
                target);
    }

    private static String prefix(Path target) {
        String name = target.getFileName().toString();
        return "." + (name.length() <= MAX_NAME_CHARS ? name : UUID.nameUUIDFromBytes(name.getBytes(UTF_8)))
                + ".abovo-";
    }

    Path folder() {
        return requireNonNull(target.getParent());
    }

    /** Removes what killed jobs staged for the same target; false if a live job is writing it. */
    boolean sweep(Disk disk) throws IOException {
        String prefix = prefix(target);
        String[] names = folder().toFile().list();
        for (String name : names == null ? new String[0] : names) {
            Path other = folder().resolve(name);
            if (!name.startsWith(prefix) || other.equals(path)) continue;
            try (Disk.Handle handle = disk.open(other, StandardOpenOption.WRITE)) {
                if (!handle.tryLock()) return false;
                disk.delete(other);
            } catch (NoSuchFileException _) {
                // Its job has just ended.
            }
        }
        return true;
    }

    /** Gives the staged file the mode, and where permitted the owners, of the file that it will replace. */
    void inheritAccess() throws IOException {
        if (!Files.exists(target)) return;
        PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(path, PosixFileAttributeView.class);
        view.setPermissions(old.permissions());
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException _) {
            // Only root may give a file away.
        }
    }
}
