package dev.abovo.mfs;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** A file that one process at a time holds. The lock dies with the process, and its holder may remove the file. */
public record LockFile(Path path, Disk.Handle handle) {
    /** Whoever only looks at a lock holds it for an instant, so a few more tries are worth it. */
    private static final int TRIES = 5;

    /** Creates the file and its folder if need be. Null if another process holds it. */
    public static @Nullable LockFile take(Disk disk, Path path) throws IOException {
        for (int refusals = 0, rounds = 0; refusals < TRIES; rounds++) {
            Object before = identity(path);
            Disk.Handle handle;
            try {
                Path folder = requireNonNull(path.getParent());
                if (before == null && !Files.isDirectory(folder)) disk.createFolders(folder);
                handle = disk.open(path, StandardOpenOption.CREATE, StandardOpenOption.READ, StandardOpenOption.WRITE);
            } catch (NoSuchFileException folderJustRemoved) {
                if (rounds > 100) throw folderJustRemoved;
                continue;
            }
            boolean held = false;
            try {
                boolean locked = handle.tryLock();
                // The file that was opened may have been removed by its last holder, and another made in its place.
                held = locked && before != null && before.equals(identity(path));
                if (held) return new LockFile(path, handle);
                if (!locked && ++refusals < TRIES) LockSupport.parkNanos(10_000_000);
            } finally {
                if (!held) handle.close();
            }
        }
        return null;
    }

    /** Whether another process holds it at this moment. */
    public static boolean isHeld(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(path)) {
            return file.tryLock(0, Long.MAX_VALUE, true) == null;
        } catch (NoSuchFileException none) {
            return false;
        }
    }

    static @Nullable Object identity(Path path) throws IOException {
        try {
            return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
        } catch (NoSuchFileException none) {
            return null;
        }
    }

    /** Reads through the lock's own handle, because closing any other would release the lock. */
    String text() throws IOException {
        int length = (int) Math.min(Files.size(path), 1 << 16);
        PinnedText buffer = new PinnedText(new byte[length]);
        try {
            handle.read(buffer.address(), length, 0);
            return Text.string(buffer.text());
        } finally {
            Reference.reachabilityFence(buffer);
        }
    }

    /** A failure is of no account: a file that nobody holds is in nobody's way. */
    public void release(Disk disk, boolean remove) {
        try (handle) {
            if (remove) disk.delete(path);
        } catch (IOException _) {
            // The next holder removes it.
        }
    }
}
