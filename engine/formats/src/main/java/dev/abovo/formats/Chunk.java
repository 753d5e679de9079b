package dev.abovo.formats;

/**
 * Whole records, end to end.
 *
 * @param mapped whether the bytes are in a mapped input
 */
public record Chunk(long address, int length, boolean mapped) {
    public long end() {
        return address + length;
    }
}
