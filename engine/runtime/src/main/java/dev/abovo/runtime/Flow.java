package dev.abovo.runtime;

import dev.abovo.dml.type.RecordType;

/**
 * What is known of a flow before it runs.
 *
 * @param ordered whether the order of its records is fixed by the plan and the data
 * @param intact whether its records are still the bytes that were read from a file
 * @param diagnostic whether it comes only from reject, error and log ports
 * @param bytes a rough size, by which a join chooses the side to hold
 */
public record Flow(RecordType format, boolean ordered, boolean intact, boolean diagnostic, long bytes) {
    public Flow reformatted(RecordType other) {
        return new Flow(other, ordered, false, diagnostic, bytes);
    }

    public Flow withOrder(boolean fixed) {
        return new Flow(format, fixed, intact, diagnostic, bytes);
    }

    public Flow withBytes(long estimate) {
        return new Flow(format, ordered, intact, diagnostic, estimate);
    }

    public Flow asDiagnostic() {
        return new Flow(format, ordered, intact, true, 0);
    }

    /** This flow and another of the same format, mixed into one port. */
    public Flow mixedWith(Flow other) {
        return new Flow(format, false, intact && other.intact, diagnostic && other.diagnostic, bytes + other.bytes);
    }
}
