package dev.abovo.components.group;

/** Judges, by how often keys repeat, whether a {@link GroupTable} is worth growing. */
final class Repeats {
    /** The size at which a table first has to show that it reduces its input. */
    private static final long TRIAL_BYTES = 4 << 20;

    private static final int FIRST_RECORDS = 4096;

    private final GroupTable table;
    private final long limit;
    private long records;
    private long nextTrial = TRIAL_BYTES;

    /** The share of new keys among the first records, where only neighbours and hot keys repeat. */
    private double newAtFirst;

    /** For a table that is empty, and may take so many bytes. */
    Repeats(GroupTable table, long limit) {
        this.table = table;
        this.limit = limit;
    }

    /** Counts records that the table has just taken. */
    void add(int count) {
        records += count;
        if (newAtFirst == 0 && records >= FIRST_RECORDS) newAtFirst = newKeys();
    }

    long records() {
        return records;
    }

    /** The share of the records that had a new key. */
    double newKeys() {
        return (double) table.size() / records;
    }

    /** Whether a small table would have found nearly as many. */
    boolean areNearby() {
        return newKeys() > 0.9 * newAtFirst;
    }

    /** False once it is full. With random keys, a table that still finds few more than at first will not find enough. */
    boolean justifyGrowth() {
        if (table.bytes() <= Math.min(nextTrial, limit)) return true;
        nextTrial *= 2;
        return table.bytes() < limit && newKeys() < newAtFirst * (1 - 0.5 * table.bytes() / limit);
    }
}
