package dev.abovo.formats.arrow;

import dev.abovo.formats.columnar.Damage;
import java.util.List;

/**
 * One column in Arrow's layout, as its C data interface has it.
 *
 * @param buffers in the order of the specification; a validity bitmap is empty if nothing is null
 * @param dictionary for a column of indexes, the values that they stand for, in one part or several
 */
public record ArrowArray(
        long length, long nulls, List<Buffer> buffers, List<ArrowArray> children, List<ArrowArray> dictionary) {
    /** Bytes that {@link Mem#SLACK} readable ones follow. */
    public record Buffer(long address, long length) {
        /** The address of an entry, which must lie within the buffer. */
        long entry(long index, int width) {
            Damage.unless(index >= 0 && (index + 1) * width <= length, "a buffer is too short");
            return address + index * width;
        }
    }
}
