package dev.abovo.mfs;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Origin;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A control folder and a data folder for each partition. The control folder's hidden file lists the data folders, and
 * each of those has one that says which partition it is, so that a disk that is not mounted is never taken for empty.
 */
public record MultifileSystem(Path control, List<Path> folders, String identity) {
    private static final String LIST = ".abovo-mfs";
    private static final String MARK = ".abovo-partition";
    private static final Sealed LIST_FILE = new Sealed("multifile-system", 1);
    /** A system with partitions on hosts' own disks, which a reader of version 1 would take for local ones. */
    private static final Sealed HOSTED_LIST_FILE = new Sealed("multifile-system", 2);

    private static final Sealed MARK_FILE = new Sealed("partition", 1);
    /** In place of a partition's host: whichever runs the job. */
    private static final String ANY_HOST = "-";

    /** Makes one, or returns the same one if it is there already. The folders must be new or empty. */
    public static MultifileSystem create(Disk disk, Path controlFolder, List<Path> dataFolders) {
        if (dataFolders.size() > Origin.MAX_PARTITIONS)
            throw new JobFailure("a multifile system has " + Origin.MAX_PARTITIONS + " partitions at most");
        try {
            Path control = real(controlFolder);
            List<Path> folders = new ArrayList<>();
            for (Path folder : dataFolders) folders.add(HostPath.isHosted(folder) ? folder.normalize() : real(folder));
            MultifileSystem existing = at(control);
            if (existing != null && existing.folders.equals(folders)) return existing;
            List<Path> all = new ArrayList<>(folders);
            all.add(control);
            requireApartAndEmpty(all);
            MultifileSystem system =
                    new MultifileSystem(control, folders, UUID.randomUUID().toString());
            system.write(disk);
            return system;
        } catch (IOException e) {
            throw new JobFailure("create the multifile system " + controlFolder, e);
        }
    }

    /** The absolute path without links, of a file that need not exist. */
    static Path real(Path path) throws IOException {
        Path absolute = path.toAbsolutePath();
        Path parent = absolute.getParent();
        return parent == null || Files.exists(absolute)
                ? absolute.toRealPath()
                : real(parent).resolve(absolute.getFileName()).normalize();
    }

    private static void requireApartAndEmpty(List<Path> folders) throws IOException {
        Set<Path> distinct = new HashSet<>();
        for (Path folder : folders) {
            if (!distinct.add(folder)) throw new IOException(folder + " is named twice");
        }
        for (Path folder : folders) {
            for (Path above = folder.getParent(); above != null; above = above.getParent()) {
                if (distinct.contains(above)
                        || (above.isAbsolute()
                                && (Files.exists(above.resolve(LIST)) || Files.exists(above.resolve(MARK)))))
                    throw new IOException(folder + " lies within " + above + "; give each a folder of its own");
            }
            if (folder.isAbsolute() && !holdsOnly(folder, "lost+found"))
                throw new IOException(folder + " is not empty; name a new or empty folder");
        }
    }

    private static boolean holdsOnly(Path folder, String name) throws IOException {
        if (Files.notExists(folder)) return true;
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.allMatch(entry -> entry.endsWith(name));
        }
    }

    /** Folders beside the control folder are named relative to it, so that the whole can be moved or copied. */
    private void write(Disk disk) throws IOException {
        List<List<String>> rows = new ArrayList<>(List.of(List.of("identity", identity)));
        for (int i = 0; i < folders.size(); i++) {
            Path folder = folders.get(i);
            if (HostPath.isHosted(folder)) {
                rows.add(List.of(
                        "partition",
                        HostPath.of(folder).host(),
                        HostPath.of(folder).path()));
                continue;
            }
            disk.createFolders(folder);
            MARK_FILE.write(disk, folder.resolve(MARK), mark(identity, i));
            boolean beside = control.getNameCount() > 1 && folder.startsWith(requireNonNull(control.getParent()));
            rows.add(List.of("partition", ANY_HOST, (beside ? control.relativize(folder) : folder).toString()));
        }
        disk.createFolders(control);
        (isHosted() ? HOSTED_LIST_FILE : LIST_FILE).write(disk, control.resolve(LIST), rows);
    }

    /** Whether a data folder is on one host's own disk, and so is spelt as a {@link HostPath}. */
    public boolean isHosted() {
        for (Path folder : folders) {
            if (HostPath.isHosted(folder)) return true;
        }
        return false;
    }

    /** On a data folder's own host: checks its mark, or gives it one if it is still empty. */
    static void adopt(Disk disk, Path folder, String identity, int partition) throws IOException {
        if (!Files.isDirectory(folder))
            throw new IOException("there is no such folder on that host; make it, or mount its disk");
        if (Files.notExists(folder.resolve(MARK))) {
            disk.delete(folder.resolve(MARK + ".new"));
            if (!holdsOnly(folder, "lost+found")) throw new IOException("it is not empty, and is no partition's");
            MARK_FILE.write(disk, folder.resolve(MARK), mark(identity, partition));
        }
        if (!MARK_FILE.read(folder.resolve(MARK)).equals(mark(identity, partition)))
            throw new IOException("it is another partition's");
    }

    private static List<List<String>> mark(String identity, int partition) {
        return List.of(List.of(identity, Integer.toString(partition)));
    }

    /** The system with this control folder, or null. */
    public static @Nullable MultifileSystem at(Path control) {
        Path list = control.resolve(LIST);
        if (!Files.exists(list)) return null;
        try {
            Path real = control.toRealPath();
            List<List<String>> rows = HOSTED_LIST_FILE.read(list);
            List<Path> folders = new ArrayList<>();
            for (List<String> row : rows.subList(1, rows.size()))
                folders.add(
                        row.get(1).equals(ANY_HOST)
                                ? real.resolve(row.get(2)).normalize()
                                : Path.of(row.get(1) + ":" + row.get(2)));
            return new MultifileSystem(real, folders, rows.getFirst().get(1));
        } catch (IOException e) {
            throw new JobFailure("read " + list, e);
        }
    }

    /** The system whose control folder is this real path or holds it, or null. */
    static @Nullable MultifileSystem around(Path real) {
        for (Path folder = real; folder != null; folder = folder.getParent()) {
            MultifileSystem system = at(folder);
            if (system != null) return system;
        }
        return null;
    }

    /** Fails unless each data folder is the one that the system was made with. */
    void requireFolders() {
        for (int i = 0; i < folders.size(); i++) {
            try {
                if (!MARK_FILE.read(folders.get(i).resolve(MARK)).equals(mark(identity, i)))
                    throw new IOException("it is another partition's");
            } catch (IOException e) {
                throw new JobFailure("cannot use " + folders.get(i) + " as partition " + i + " of " + control + ": "
                        + MARK + ": " + JobFailure.reason(e) + "; check that the right disk is mounted there");
            }
        }
    }

    /** Removes a system that holds no files. */
    public void remove(Disk disk) {
        try {
            if (!holdsOnly(control, LIST)) throw new IOException("it is not empty; remove its multifiles first");
            disk.delete(control.resolve(LIST));
            disk.delete(control);
            for (Path folder : folders) {
                if (HostPath.isHosted(folder)) continue;
                disk.delete(folder.resolve(MARK));
                if (holdsOnly(folder, MARK)) disk.delete(folder);
            }
        } catch (IOException e) {
            throw new JobFailure("remove the multifile system " + control, e);
        }
    }
}
