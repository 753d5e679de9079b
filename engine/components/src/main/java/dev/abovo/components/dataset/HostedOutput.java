package dev.abovo.components.dataset;

import dev.abovo.memory.Grant;
import dev.abovo.mfs.Courier;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Parcel;
import dev.abovo.mfs.Partitioning;
import dev.abovo.mfs.Publication;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/** Writes a multifile whose partitions are on hosts' own disks: to the job's folder first, and from there by courier. */
final class HostedOutput {
    private HostedOutput() {}

    /** The partitions get names of their own, so that publishing the entry, which gives those, publishes the whole. */
    static List<Output> open(Wiring wiring, Multifile file, Grant grant, Partitioning partitioning, Output.Mode mode) {
        Job job = wiring.job();
        Courier courier = job.shared(Courier.class, () -> {
            throw file.outOfReach();
        });
        if (mode.appends())
            throw wiring.failure("cannot append to " + file.name()
                    + ", whose partitions are on hosts' own disks; write a new multifile, and read both");
        Output entry = job.publication().open(file.name(), grant, 0, mode);
        Publication parcels = new Publication(job.options().disk());
        job.atEnd(parcels::close);
        String run = job.runId();
        String edition =
                run + "-" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        String current = file.edition();
        List<Output> outputs = new ArrayList<>();
        List<Parcel> addressed = new ArrayList<>();
        for (int i = 0; i < file.depth(); i++) {
            String source = courier.parcelPrefix() + edition + "-" + i;
            outputs.add(parcels.open(source, grant, grant.limit() / file.depth(), Output.Mode.REPLACE));
            // If this job wrote the current edition, a rollback needs the one before.
            addressed.add(file.parcel(i, source, edition, current.startsWith(run) ? null : current));
        }
        entry.endWith(() -> {
            parcels.publish(true);
            courier.deliver(file.name(), addressed);
            return new Multifile.Entry(
                            partitioning,
                            outputs.stream().mapToLong(Output::length).toArray(),
                            edition)
                    .encode();
        });
        return outputs;
    }
}
