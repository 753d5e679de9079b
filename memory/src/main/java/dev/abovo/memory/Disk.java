package dev.abovo.memory;

import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The seam that every write, flush and rename passes, so that tests can make any of them fail. */
public interface Disk {
    Disk REAL = new RealDisk();
    int SECTOR = 4096;

    Handle open(Path path, OpenOption... options) throws IOException;

    /**
     * A second handle on an existing file that bypasses the page cache, or null where the file system cannot. Its
     * addresses, lengths and positions must be multiples of {@link #SECTOR}.
     */
    @Nullable
    Handle openDirect(Path path);

    /** Replaces {@code to} atomically. */
    void rename(Path from, Path to) throws IOException;

    /** Gives a file a second name; false where the file system cannot, or the two are on different ones. */
    boolean link(Path existing, Path name) throws IOException;

    /** Removes a file or an empty folder, if it exists. */
    void delete(Path path) throws IOException;

    void createFolders(Path folder) throws IOException;

    /** Makes the folder's entries durable. */
    void syncFolder(Path folder) throws IOException;

    /** An open file. Reads and writes are whole, and may run on several threads at once. */
    interface Handle extends AutoCloseable {
        /** The position for a pipe or device, which takes bytes in the order they come. */
        long STREAM = -1;

        void write(long address, int length, long position) throws IOException;

        /** Makes these bytes all that the file holds. */
        default void rewrite(byte[] bytes) throws IOException {
            PinnedText pinned = new PinnedText(bytes);
            try {
                truncate(0);
                write(pinned.address(), bytes.length, 0);
            } finally {
                Reference.reachabilityFence(pinned);
            }
        }

        void read(long address, int length, long position) throws IOException;

        void truncate(long size) throws IOException;

        /** Writes a whole other file at a position. */
        void copy(Path from, long position) throws IOException;

        /** A failure here is final: the kernel may have dropped the data, and a second try can falsely succeed. */
        void sync() throws IOException;

        /** Takes a lock that dies with the process; false if someone else has it. */
        boolean tryLock() throws IOException;

        @Override
        void close() throws IOException;
    }
}
