package dev.abovo.dml.value;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;

/** The number that stands before a string or a vector, and gives its size. */
final class Prefix {
    private final FieldType type;
    private final Part part;

    Prefix(FieldType type) {
        this.type = type;
        part = Part.alone(new Field("", type));
    }

    /** The address after the prefix, or {@link Extent#SHORT}. */
    long skip(Scratch scratch, long at, long end) {
        return part.extent.skip(scratch, at, end, 0);
    }

    /** The size in the prefix that lies between two addresses. */
    int read(Scratch scratch, long at, long next) {
        return Extent.count(part.codec.codec().parse(scratch, Text.of(scratch, at, next - at - part.terminatorLength)));
    }

    /** The bytes of a size. */
    long write(Scratch scratch, int count) {
        try {
            long stored = part.codec.store(scratch, Numbers.whole(count));
            long to = scratch.allocate(part.length(stored));
            return Text.of(scratch, to, part.write(stored, to) - to);
        } catch (RecordError error) {
            throw new RecordError("its size, " + count + ", does not fit the prefix " + type + "; widen that");
        }
    }
}
