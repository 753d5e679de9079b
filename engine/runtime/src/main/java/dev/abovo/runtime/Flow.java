package dev.abovo.runtime;

import dev.abovo.dml.type.RecordType;

/**
 * What is known of a flow before it runs.
 *
 * @param intact whether its records are still the bytes that were read from a file
 * @param diagnostic whether it comes only from reject, error and log ports
 * @param bytes a rough size, by which a join chooses the side to hold
 */
public record Flow(RecordType format, Order order, boolean intact, boolean diagnostic, long bytes) {
    /** How far the plan and the data fix the order of its records. */
    public enum Order {
        FIXED,
        /** Sorted from a free order, so that records with equal keys may still come in any. */
        BUT_FOR_TIES,
        FREE
    }

    /** A flow of lines from a reject, error or log port. */
    public static Flow ofDiagnostics(RecordType format, Order order) {
        return new Flow(format, order, false, true, 0);
    }

    /** Whether a consumer that writes its records must keep them in order. */
    public boolean ordered() {
        return order != Order.FREE;
    }

    public Flow reformatted(RecordType other) {
        return new Flow(other, order, false, diagnostic, bytes);
    }

    public Flow withOrder(Order other) {
        return new Flow(format, other, intact, diagnostic, bytes);
    }

    public Flow sorted() {
        return withOrder(order == Order.FIXED ? order : Order.BUT_FOR_TIES);
    }

    public Flow withBytes(long estimate) {
        return new Flow(format, order, intact, diagnostic, estimate);
    }

    public Flow asDiagnostic() {
        return new Flow(format, order, intact, true, 0);
    }

    /** This flow and another of the same format, mixed into one port. */
    public Flow mixedWith(Flow other) {
        return new Flow(
                format, Order.FREE, intact && other.intact, diagnostic && other.diagnostic, bytes + other.bytes);
    }
}
