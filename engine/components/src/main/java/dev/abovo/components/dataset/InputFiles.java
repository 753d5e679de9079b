package dev.abovo.components.dataset;

import dev.abovo.formats.Compression;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Origin;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.Partitioning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The files that an input names, and the partition that each belongs to.
 *
 * @param coming what earlier phases will write, which a glob is planned to match
 * @param partitioned whether each serial file is a partition of its own
 */
record InputFiles(
        List<String> paths,
        List<Path> coming,
        boolean partitioned,
        boolean allowMissing,
        @Nullable Compression codec) {
    static final String STANDARD_INPUT = "-";

    record Part(String path, int partition) {}

    /** @param parts a partition after another */
    record Found(List<Part> parts, int depth, Partitioning partitioning) {}

    /**
     * Throws {@link JobFailure}. Unless {@code toRead}, it passes over what is missing, which may yet be there by the time
     * that it is read.
     */
    Found find(boolean toRead) {
        List<String> serial = new ArrayList<>();
        List<Multifile> multifiles = new ArrayList<>();
        Set<Integer> depths = new TreeSet<>();
        Set<Path> plainFolders = new HashSet<>();
        for (String path : paths) {
            Multifile whole = Multifile.named(path);
            if (whole != null) depths.add(whole.depth());
            for (String match : matches(path, toRead)) {
                Multifile file = multifile(match, plainFolders);
                if (file == null) {
                    serial.add(match);
                } else {
                    multifiles.add(file);
                    depths.add(file.depth());
                }
            }
        }
        if (depths.isEmpty()) return ofSerial(serial);
        if (depths.size() > 1 || !serial.isEmpty() || partitioned)
            throw new JobFailure(
                    "multifiles can be read together only with others of their depth, and without 'partitioned'; give each kind its own input-file");
        return ofMultifiles(multifiles, depths.iterator().next(), toRead);
    }

    /** Null for a serial file. Each folder is looked into once, since a glob may match thousands of files in it. */
    private static @Nullable Multifile multifile(String name, Set<Path> plainFolders) {
        Path folder = Path.of(name).resolveSibling("");
        if (Files.isSymbolicLink(Path.of(name))) return Multifile.named(name);
        Multifile file = plainFolders.contains(folder) ? null : Multifile.named(name);
        if (file == null && !name.equals(STANDARD_INPUT)) plainFolders.add(folder);
        return file;
    }

    List<String> matches(String path, boolean toRead) {
        try {
            List<String> matches =
                    Datasets.isGlob(path) ? Datasets.expand(path, toRead ? List.of() : coming) : List.of(path);
            if (matches.isEmpty() && toRead && !allowMissing)
                throw new JobFailure("no file matches " + path + "; if that is in order, set allow-missing: true");
            return matches;
        } catch (IOException e) {
            if (toRead) throw new JobFailure("read " + path, e);
            return List.of();
        }
    }

    private Found ofSerial(List<String> files) {
        if (partitioned && files.size() > Origin.MAX_PARTITIONS)
            throw new JobFailure(files.size() + " files are more than the " + Origin.MAX_PARTITIONS
                    + " partitions that a flow can have; leave out 'partitioned'");
        List<Part> parts = new ArrayList<>();
        for (String file : files) parts.add(new Part(file, partitioned ? parts.size() : 0));
        return new Found(parts, partitioned ? Math.max(1, files.size()) : 1, Partitioning.UNKNOWN);
    }

    private Found ofMultifiles(List<Multifile> multifiles, int depth, boolean toRead) {
        List<List<Path>> present = new ArrayList<>();
        Partitioning partitioning = null;
        for (Multifile file : multifiles) {
            if (allowMissing && !file.exists()) continue;
            Partitioning own = toRead ? file.verified().partitioning() : partitioningIfKnown(file);
            partitioning = partitioning == null ? own : partitioning.with(own);
            present.add(file.partitions());
        }
        List<Part> parts = new ArrayList<>();
        for (int partition = 0; partition < depth; partition++) {
            for (List<Path> partitions : present)
                parts.add(new Part(partitions.get(partition).toString(), partition));
        }
        return new Found(parts, depth, Objects.requireNonNullElse(partitioning, Partitioning.UNKNOWN));
    }

    private static Partitioning partitioningIfKnown(Multifile file) {
        try {
            return file.entry().partitioning();
        } catch (JobFailure reportedWhenRead) {
            return Partitioning.UNKNOWN;
        }
    }
}
