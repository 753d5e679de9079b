package dev.abovo.mfs;

import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Copies, moves and removes multifiles. An entry goes first and comes last, so that a crash leaves no mixture to be read. */
public final class Multifiles {
    private static final int BUFFER_BYTES = 1 << 20;

    private Multifiles() {}

    /** Copies between systems of one depth. With {@code move}, the source then goes. */
    public static void copy(Disk disk, Multifile from, Multifile to, boolean move) {
        if (from.entryPath().equals(to.entryPath()))
            throw new JobFailure(from.name() + " and " + to.name() + " are the same multifile");
        if (move) requireOwnName(from);
        if (move && Files.isDirectory(from.entryPath()))
            throw new JobFailure(from.name() + " is a folder; move the multifiles in it one by one");
        if (from.depth() != to.depth())
            throw new JobFailure(from.name() + " has " + from.depth() + " partitions and " + to.name() + " has "
                    + to.depth() + "; use a plan with a partitioner");
        try (Ledger ledger = new Ledger(0);
                Grant grant = ledger.grant(32L * BUFFER_BYTES);
                Publication source = new Publication(disk);
                Publication target = new Publication(disk)) {
            if (move) source.open(from.name(), grant, 0, Output.Mode.REPLACE);
            List<Output> outputs = to.open(target, grant, from.verified().partitioning(), Output.Mode.REPLACE);
            List<Path> partitions = from.partitions();
            for (int i = 0; i < outputs.size(); i++) outputs.get(i).takeFrom(partitions.get(i), move);
            List<Change> changes = target.flush(true);
            removeEntry(disk, to);
            target.apply(changes);
            if (move) delete(disk, from);
        }
    }

    public static void remove(Disk disk, Multifile file) {
        if (!file.exists()) throw new JobFailure("cannot remove " + file.name() + ": no such multifile");
        requireOwnName(file);
        try (Publication claim = new Publication(disk)) {
            if (!Files.isDirectory(file.entryPath()))
                claim.open(file.name(), new Ledger(0).grant(0), 0, Output.Mode.REPLACE);
            delete(disk, file);
        }
    }

    private static void requireOwnName(Multifile file) {
        if (Files.isSymbolicLink(Path.of(file.name())))
            throw new JobFailure(
                    file.name() + " is a link to " + file.entryPath() + "; name that, or use rm or mv on the link");
    }

    private static void removeEntry(Disk disk, Multifile file) {
        try {
            disk.delete(file.entryPath());
            disk.syncFolder(requireNonNull(file.entryPath().getParent()));
        } catch (IOException e) {
            throw new JobFailure("remove " + file.name(), e);
        }
    }

    private static void delete(Disk disk, Multifile file) {
        List<Path> partitions = file.partitions();
        removeEntry(disk, file);
        try {
            for (Path partition : partitions) {
                if (!HostPath.isHosted(partition)) disk.delete(partition);
            }
        } catch (IOException e) {
            throw new JobFailure("remove " + file.name(), e);
        }
    }
}
