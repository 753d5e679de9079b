package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.memory.Disk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A disk that fails a chosen call, and that knows what a power cut would leave: the bytes that each file had when it was
 * last flushed, and the entries that each folder had.
 */
final class FaultyDisk implements Disk {
    private record Bytes(byte[] data, FileTime modified) {
        static Bytes of(Path path) throws IOException {
            return new Bytes(Files.readAllBytes(path), Files.getLastModifiedTime(path));
        }
    }

    private static final class Inode {
        Bytes flushed = new Bytes(new byte[0], FileTime.fromMillis(0));
    }

    private final Path root;
    private final long firstFailing;
    private final long lastFailing;
    private final Map<Path, Inode> entries = new HashMap<>();
    private final Map<Path, Inode> flushedEntries = new HashMap<>();
    private final Set<Path> flushedFolders = new HashSet<>();
    private long calls;

    /** All that is under the root now counts as flushed. Calls are counted from one. */
    FaultyDisk(Path root, long firstFailing, long lastFailing) throws IOException {
        this.root = root;
        this.firstFailing = firstFailing;
        this.lastFailing = lastFailing;
        for (Path path : tree(root)) {
            if (Files.isDirectory(path)) {
                flushedFolders.add(path);
            } else {
                entries.computeIfAbsent(path, _ -> new Inode()).flushed = Bytes.of(path);
            }
        }
        flushedEntries.putAll(entries);
    }

    static List<Path> tree(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.toList();
        }
    }

    synchronized boolean hasFailed() {
        return calls >= firstFailing;
    }

    private synchronized void call() throws IOException {
        if (++calls >= firstFailing && calls <= lastFailing) throw new IOException("Input/output error");
    }

    /** Leaves only what was flushed, but for the folders and files that {@code lucky} spares. */
    synchronized void cutPower(BooleanSupplier lucky) throws IOException {
        Map<Path, Bytes> left = new HashMap<>();
        Map<Inode, Bytes> written = new HashMap<>();
        for (Map.Entry<Path, Inode> entry : new TreeMap<>(entries).entrySet()) {
            if (lucky.getAsBoolean()) written.put(entry.getValue(), Bytes.of(entry.getKey()));
        }
        Set<Path> folders = new TreeSet<>(Set.of(root));
        for (Path folder : new TreeSet<>(flushedFolders)) {
            if (folders.contains(folder.getParent())) folders.add(folder);
        }
        for (Path folder : folders) {
            (lucky.getAsBoolean() ? entries : flushedEntries).forEach((path, inode) -> {
                if (path.getParent().equals(folder)) left.put(path, written.getOrDefault(inode, inode.flushed));
            });
        }
        for (Path path : tree(root).reversed()) Files.delete(path);
        for (Path folder : folders) Files.createDirectory(folder);
        for (Map.Entry<Path, Bytes> file : left.entrySet())
            Files.setLastModifiedTime(
                    Files.write(file.getKey(), file.getValue().data()),
                    file.getValue().modified());
    }

    @Override
    public synchronized Handle open(Path path, OpenOption... options) throws IOException {
        call();
        Handle real = REAL.open(path, options);
        Inode inode = entries.computeIfAbsent(path, _ -> new Inode());
        return new Handle() {
            @Override
            public void write(long address, int length, long position) throws IOException {
                real.write(address, length / 2, position);
                call();
                real.write(
                        address + length / 2, length - length / 2, position == STREAM ? STREAM : position + length / 2);
            }

            @Override
            public void read(long address, int length, long position) throws IOException {
                call();
                real.read(address, length, position);
            }

            @Override
            public void truncate(long size) throws IOException {
                call();
                real.truncate(size);
            }

            @Override
            public void copy(Path from, long position) throws IOException {
                real.copy(from, position);
                real.truncate(position + Files.size(from) / 2);
                call();
                real.copy(from, position);
            }

            private boolean failedFlush;

            @Override
            public void sync() throws IOException {
                assertThat(failedFlush).as("a failed flush is retried").isFalse();
                failedFlush = true;
                call();
                failedFlush = false;
                flush(inode);
            }

            @Override
            public boolean tryLock() throws IOException {
                call();
                return real.tryLock();
            }

            @Override
            public void close() throws IOException {
                real.close();
            }
        };
    }

    private synchronized void flush(Inode inode) throws IOException {
        for (Map.Entry<Path, Inode> entry : entries.entrySet()) {
            if (entry.getValue().equals(inode)) inode.flushed = Bytes.of(entry.getKey());
        }
    }

    @Override
    public Handle openDirect(Path path) {
        return null;
    }

    @Override
    public synchronized void rename(Path from, Path to) throws IOException {
        call();
        REAL.rename(from, to);
        if (!Files.exists(from)) entries.put(to, entries.remove(from));
    }

    @Override
    public synchronized boolean link(Path existing, Path name) throws IOException {
        call();
        entries.put(name, entries.get(existing));
        return REAL.link(existing, name);
    }

    @Override
    public synchronized void delete(Path path) throws IOException {
        call();
        REAL.delete(path);
        entries.remove(path);
    }

    @Override
    public void createFolders(Path folder) throws IOException {
        call();
        REAL.createFolders(folder);
    }

    @Override
    public synchronized void syncFolder(Path folder) throws IOException {
        call();
        flushedEntries.keySet().removeIf(path -> path.getParent().equals(folder));
        flushedFolders.removeIf(path -> path.getParent().equals(folder));
        try (Stream<Path> children = Files.list(folder)) {
            children.forEach(path -> {
                if (Files.isDirectory(path)) {
                    flushedFolders.add(path);
                } else {
                    flushedEntries.put(path, entries.get(path));
                }
            });
        }
    }
}
