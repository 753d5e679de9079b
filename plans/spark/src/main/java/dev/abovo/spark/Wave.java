package dev.abovo.spark;

import dev.abovo.components.partition.FileSlice;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.RowLayout;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Node;
import dev.abovo.sortmerge.Collation;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.ShuffleDependency;
import org.jspecify.annotations.Nullable;

/**
 * The tasks of one fragment, as they are sent to the executors. Each reads a slice, a spool, or its part of the inlets.
 *
 * @param steps the fragment's components, head first; none where the tasks only deal what the driver has spooled
 * @param firstSlice the number that {@link Origins} knows the first task's slice by
 * @param sampleSize if not zero, the tasks only report about so many keys each, for the outlets that want ranges
 */
record Wave(
        Setup setup,
        List<Step> steps,
        int tasks,
        List<FileSlice> slices,
        int firstSlice,
        List<Spool> spools,
        List<Inlet> inlets,
        List<ToDriver> toDriver,
        List<ToTasks> toTasks,
        int sampleSize)
        implements Serializable {
    /**
     * What all waves of a job have in common.
     *
     * @param spoolPrefix how the names of spools start, in a folder that all hosts share
     * @param receivers the number of tasks of a fragment that is sent its records
     * @param maxCore that of one task
     */
    record Setup(
            org.apache.spark.broadcast.Broadcast<ShippedPlan> plan,
            String spoolPrefix,
            int receivers,
            long maxCore,
            boolean tracked)
            implements Serializable {}

    record Step(String label, String fingerprint) implements Serializable {
        Step(Node node) {
            this(node.label(), ShippedPlan.fingerprint(node));
        }
    }

    /** The columns of a flow that leave a task. */
    record Carried(int[] columns) implements Serializable {
        Carried(Flow flow, Demand demand) {
            this((flow.layout().isParallel() ? demand.copy().add(Batch.ORIGIN) : demand).columns());
        }

        /** It never widens to whole records, which the steps before the sender may not have kept. */
        RowLayout layout(Flow flow) {
            Demand demand = new Demand();
            for (int column : columns) demand.add(column);
            return new RowLayout(new RecordCodec(flow.format()), demand, false);
        }
    }

    /** A {@link KeyField} that can be sent. */
    record DealtField(int field, String member, boolean descending, Collation collation) implements Serializable {
        DealtField(KeyField part) {
            this(part.field(), part.member(), part.descending(), part.collation());
        }

        KeyField part() {
            return new KeyField(field, member, descending, collation);
        }
    }

    record ToDriver(String label, String port, Carried carried) implements Serializable {}

    /**
     * A flow that is dealt to the tasks of another fragment.
     *
     * @param splitters null to deal by hash
     */
    record ToTasks(
            String label,
            String port,
            Step consumer,
            int input,
            Carried carried,
            List<DealtField> key,
            @Nullable List<byte[]> splitters)
            implements Serializable {
        ToTasks withSplitters(List<byte[]> found) {
            return new ToTasks(label, port, consumer, input, carried, key, found);
        }
    }

    /** A flow into the head. A wave's outlets share one shuffle, in which each has a partition for each receiver. */
    record Inlet(
            int input,
            Carried carried,
            ShuffleDependency<Integer, byte[], byte[]> shuffle,
            int senders,
            int firstPartition)
            implements Serializable {}

    Wave sending(List<ToTasks> outlets) {
        return new Wave(setup, steps, tasks, slices, firstSlice, spools, inlets, toDriver, outlets, 0);
    }

    Wave sampling(List<ToTasks> outlets, int size) {
        return new Wave(setup, steps, tasks, slices, firstSlice, spools, inlets, List.of(), outlets, size);
    }
}
