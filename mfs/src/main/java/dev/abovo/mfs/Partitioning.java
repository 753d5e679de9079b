package dev.abovo.mfs;

/**
 * How a multifile's records were dealt.
 *
 * @param method {@code key}, {@code range}, {@code broadcast} or {@code unknown}
 * @param format a digest of the record format in which the key was taken; under another it says nothing
 */
public record Partitioning(String method, String key, String format) {
    public static final Partitioning UNKNOWN = new Partitioning("unknown", "", "");

    /** What holds of these records and others together. Two dealings by range may have had different splitters. */
    public Partitioning with(Partitioning other) {
        return equals(other) && !method.equals("range") ? this : UNKNOWN;
    }
}
