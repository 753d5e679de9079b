package dev.abovo.runtime;

import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.RowLayout;
import java.util.List;
import java.util.function.IntUnaryOperator;

/**
 * What is known of a flow before it runs.
 *
 * @param order that of the records within each partition
 * @param intact whether its records are still the bytes that were read from a file
 * @param diagnostic whether it comes only from reject, error and log ports
 * @param bytes a rough size, by which a join chooses the side to hold
 */
public record Flow(RecordType format, Layout layout, Order order, boolean intact, boolean diagnostic, long bytes) {
    /** How far the plan and the data fix the order of its records. */
    public enum Order {
        FIXED,
        /** Sorted from a free order, so that records with equal keys may still come in any. */
        BUT_FOR_TIES,
        /** Mixed from several flows or partitions, each of which keeps its own order. */
        GATHERED,
        FREE
    }

    /** A serial flow of records that a component makes, in a fixed order. */
    public static Flow of(RecordType format) {
        return new Flow(format, Layout.SERIAL, Order.FIXED, false, false, 0);
    }

    /** A serial flow of lines from a reject, error or log port. */
    public static Flow ofDiagnostics(RecordType format, Order order) {
        return new Flow(format, Layout.SERIAL, order, false, true, 0);
    }

    public int depth() {
        return layout.depth();
    }

    /** How to hold what is needed of its records, and their partitions. */
    public RowLayout rowLayout(Demand demand) {
        return new RowLayout(
                new RecordCodec(format), layout.isParallel() ? demand.copy().add(Batch.ORIGIN) : demand, intact);
    }

    /** How a checkpoint holds its records: with every field, since the rules after it may change before they run. */
    public RowLayout checkpointLayout() {
        Demand all = new Demand().add(Batch.ORIGIN);
        for (int field = 0; field < format.size(); field++) all.add(field);
        return rowLayout(intact ? all.add(Batch.RECORD) : all);
    }

    /** Whether its order is fixed, at least but for ties. */
    public boolean ordered() {
        return order == Order.FIXED || order == Order.BUT_FOR_TIES;
    }

    public Flow reformatted(RecordType other) {
        return transformed(other, _ -> -1);
    }

    /** As {@link #reformatted}, given the field to which each of this flow's is copied, or -1. */
    public Flow transformed(RecordType other, IntUnaryOperator copyOf) {
        return new Flow(other, layout.mapped(copyOf), order, false, diagnostic, bytes);
    }

    public Flow withLayout(Layout other) {
        return new Flow(format, other, order, intact, diagnostic, bytes);
    }

    /** The same records in the same partitions, in another sequence. */
    public Flow withOrder(Order other) {
        return new Flow(format, layout.shuffled(), other, intact, diagnostic, bytes);
    }

    /** After a stable sort, which leaves the records in a sequence that may be known to be sorted on a key. */
    public Flow sorted(Layout.Sequence sequence, List<KeyField> key) {
        return withOrder(order == Order.FIXED ? order : Order.BUT_FOR_TIES).withLayout(layout.arranged(sequence, key));
    }

    public Flow withBytes(long estimate) {
        return new Flow(format, layout, order, intact, diagnostic, estimate);
    }

    public Flow asDiagnostic() {
        return new Flow(format, layout.shuffled(), order, intact, true, 0);
    }

    /** This flow and another of the same format, mixed into one port. */
    public Flow mixedWith(Flow other) {
        return new Flow(
                format,
                layout.mixedWith(other.layout),
                Order.FREE,
                intact && other.intact,
                diagnostic && other.diagnostic,
                bytes + other.bytes);
    }
}
