package dev.abovo.memory;

/** Bytes that an operator has set aside: in memory, or in a {@link SpillFile}. */
public final class Page {
    final int length;

    /** Zero if the page is on disk. */
    final long address;

    // Set as the page is written. The checksum covers the bytes on disk, which are fewer if they are compressed.
    long position;
    int storedLength;
    int checksum;

    private final int rows;

    Page(long address, int length, int rows) {
        this.address = address;
        this.length = length;
        this.rows = rows;
    }

    /** A page whose bytes stay where they are. */
    public static Page resident(long address, int length, int rows) {
        return new Page(address, length, rows);
    }

    public int length() {
        return length;
    }

    public int rows() {
        return rows;
    }

    public boolean isResident() {
        return address != 0;
    }
}
