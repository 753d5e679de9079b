package dev.abovo.mfs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A file in a {@link MultifileSystem}: an entry under the control folder, and a plain file of the same name under each
 * data folder. It need not exist yet.
 *
 * @param name as the user gave it
 */
public record Multifile(String name, MultifileSystem system, Path entryPath) {
    private static final Sealed ENTRY = new Sealed("multifile", 1);

    /**
     * What the control entry says.
     *
     * @param edition in a hosted system, that of its partitions; otherwise empty
     */
    public record Entry(Partitioning partitioning, long[] sizes, String edition) {
        public long bytes() {
            return LongStream.of(sizes).sum();
        }

        public byte[] encode() {
            List<List<String>> rows = new ArrayList<>();
            rows.add(List.of("partitioning", partitioning.method(), partitioning.key(), partitioning.format()));
            for (long size : sizes) rows.add(List.of("bytes", Long.toString(size)));
            if (!edition.isEmpty()) rows.add(List.of("edition", edition));
            return ENTRY.encode(rows);
        }
    }

    /** Null if the path is not within a control folder. */
    public static @Nullable Multifile named(String name) {
        if (name.equals(Publication.STANDARD_OUTPUT) || name.startsWith("/dev/") || name.startsWith("/proc/"))
            return null;
        try {
            Path real = MultifileSystem.real(Path.of(name));
            MultifileSystem system = MultifileSystem.around(real);
            return system == null ? null : new Multifile(name, system, real);
        } catch (IOException unreachable) {
            // Whatever opens the path reports this, in its own words.
            return null;
        }
    }

    public int depth() {
        return system.folders().size();
    }

    public List<Path> partitions() {
        Path relative = system.control().relativize(entryPath);
        String edition = edition();
        Path file = edition.isEmpty() ? relative : Parcel.inEdition(relative, edition);
        return system.folders().stream().map(folder -> folder.resolve(file)).toList();
    }

    /** Empty unless it is a file that exists in a hosted system. */
    public String edition() {
        return system.isHosted() && Files.isRegularFile(entryPath) ? entry().edition() : "";
    }

    public Parcel parcel(int partition, String source, String edition, @Nullable String kept) {
        return new Parcel(
                source,
                HostPath.of(system.folders().get(partition)),
                system.identity(),
                partition,
                system.control().relativize(entryPath).toString(),
                edition,
                kept);
    }

    /** For whatever cannot reach the partitions of a hosted system. */
    public JobFailure outOfReach() {
        return new JobFailure(
                name
                        + " has partitions on hosts' own disks; only a job that runs with --on can write it, or read it, by an input-file whose reject-threshold is abort or never");
    }

    public boolean exists() {
        return Files.exists(entryPath);
    }

    public Entry entry() {
        try {
            if (Files.isDirectory(entryPath)) throw new IOException("it is a folder");
            List<List<String>> rows = new ArrayList<>(ENTRY.read(entryPath));
            String edition = !rows.isEmpty() && rows.getLast().getFirst().equals("edition")
                    ? rows.removeLast().get(1)
                    : "";
            if (rows.size() != depth() + 1)
                throw new IOException(
                        "its entry is of a system with " + (rows.size() - 1) + " partitions, and this has " + depth());
            long[] sizes = new long[depth()];
            for (int i = 0; i < sizes.length; i++)
                sizes[i] = Long.parseLong(rows.get(i + 1).get(1));
            List<String> how = rows.getFirst();
            return new Entry(new Partitioning(how.get(1), how.get(2), how.get(3)), sizes, edition);
        } catch (IOException e) {
            throw new JobFailure("read the multifile " + name, e);
        }
    }

    /** The entry, after a check that every partition is there at the size that it gives. */
    public Entry verified() {
        if (system.isHosted()) throw outOfReach();
        Entry entry = entry();
        List<Path> partitions = partitions();
        if (isHalfPublished())
            throw new JobFailure("cannot read the multifile " + name
                    + ": a job has begun to publish it, and has not finished; wait for that job, or run it again");
        for (int i = 0; i < partitions.size(); i++) {
            try {
                long size = Files.size(partitions.get(i));
                if (size != entry.sizes()[i])
                    throw new IOException("it has " + size + " bytes, but was written with " + entry.sizes()[i]);
            } catch (IOException e) {
                throw new JobFailure("cannot read partition " + i + " of " + name + ", " + partitions.get(i) + ": "
                        + JobFailure.reason(e) + "; restore it, or write the multifile again");
            }
        }
        return entry;
    }

    /** A new entry is written once all partitions are staged, and published after them. */
    private boolean isHalfPublished() {
        StagedFile staged = new StagedFile(entryPath);
        try {
            Path journal = staged.path().toFile().length() == 0
                    ? null
                    : Claims.journalOf(entryPath, Files.readString(staged.claim()));
            return journal != null && Files.readString(journal, ISO_8859_1).contains("\npending\t");
        } catch (IOException unclaimed) {
            return false;
        }
    }

    /** What is not part of a multifile is not the job's to replace. */
    private void refuseStrayFiles(boolean appends) {
        try {
            if (exists() && Files.size(entryPath) > 0 && !ENTRY.isKindOf(entryPath))
                throw new IOException("a plain file of that name is in the control folder; move it away");
            for (Path partition : appends && !exists() ? partitions() : List.<Path>of()) {
                if (partition.toFile().length() > 0)
                    throw new IOException("it has no entry, but " + partition
                            + " holds data; restore the entry, or remove the partitions");
            }
        } catch (IOException e) {
            throw new JobFailure("write the multifile " + name, e);
        }
    }

    /** Opens each partition. The entry is published with them. */
    public List<Output> open(Publication publication, Grant grant, Partitioning partitioning, Output.Mode mode) {
        if (system.isHosted()) throw outOfReach();
        system.requireFolders();
        if (Files.isDirectory(entryPath)) throw new JobFailure("cannot write " + name + ": it is a folder");
        Output control = publication.open(name, grant, 0, new Output.Mode(false, mode.survivesFailure()));
        refuseStrayFiles(mode.appends());
        Entry before = mode.appends() && exists() ? verified() : null;
        List<Output> outputs = new ArrayList<>();
        for (Path partition : partitions())
            outputs.add(publication.open(
                    partition.toString(),
                    control,
                    grant,
                    grant.limit() / depth(),
                    new Output.Mode(before != null, mode.survivesFailure())));
        control.endWith(() -> {
            long[] sizes = new long[outputs.size()];
            for (int i = 0; i < sizes.length; i++)
                sizes[i] = outputs.get(i).length() + (before == null ? 0 : before.sizes()[i]);
            return new Entry(
                            before == null || before.bytes() == 0
                                    ? partitioning
                                    : partitioning.with(before.partitioning()),
                            sizes,
                            "")
                    .encode();
        });
        return outputs;
    }
}
