package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Size;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import org.jspecify.annotations.Nullable;

/** Vectors. The stored bytes include any count before the items, and any delimiter after them. */
final class VectorCodec extends NestedCodec {
    private final Part item;
    private final Word word;
    private final @Nullable Prefix prefix;
    private final int fixedCount;
    private final PinnedText terminator;
    private final int terminatorLength;

    VectorCodec(FieldType type) {
        super(type);
        item = Part.alone(new Field("", type.items(), null, type.has(Trait.NULL_ITEMS), null));
        word = type.items().kind().word();
        prefix = type.size() instanceof Size.Prefix(FieldType number) ? new Prefix(number) : null;
        fixedCount = type.size() instanceof Size.Fixed(int count) ? count : -1;
        terminator = new PinnedText(
                type.size() instanceof Size.Terminated(String end) ? end.getBytes(ISO_8859_1) : new byte[0]);
        terminatorLength = Text.length(terminator.text());
    }

    @Override
    public long skip(Scratch scratch, long start, long end, int given) {
        long at = prefix == null ? start : prefix.skip(scratch, start, end);
        if (at == SHORT) return at;
        int count = prefix != null ? prefix.read(scratch, start, at) : fixedCount >= 0 ? fixedCount : given;
        if (terminatorLength == 0 && item.plainWidth != FieldType.VARIABLE) {
            long next = at + (long) count * item.plainWidth;
            return next <= end ? next : SHORT;
        }
        for (int i = 0; at != SHORT && (terminatorLength > 0 ? !endsAt(at, end) : i < count); i++)
            at = next(scratch, at, end);
        return at == SHORT ? at : at + terminatorLength;
    }

    private boolean endsAt(long at, long end) {
        return at + terminatorLength <= end && Text.equal(at, terminator.address(), terminatorLength);
    }

    private long next(Scratch scratch, long at, long end) {
        long next = item.skip(scratch, at, end);
        if (next == at) throw new RecordError("an item of a vector takes no bytes");
        return next;
    }

    private long firstItem(Scratch scratch, long stored) {
        long at = Text.address(stored);
        return prefix == null ? at : prefix.skip(scratch, at, at + Text.length(stored));
    }

    private long afterItems(long stored) {
        return Text.address(stored) + Text.length(stored) - terminatorLength;
    }

    /** The number of items in a stored vector. */
    int count(Scratch scratch, long stored) {
        if (fixedCount >= 0) return fixedCount;
        long at = firstItem(scratch, stored);
        if (prefix != null) return prefix.read(scratch, Text.address(stored), at);
        long end = afterItems(stored);
        if (item.plainWidth != FieldType.VARIABLE) return (int) (end - at) / item.plainWidth;
        int count = 0;
        for (; at < end && at != SHORT; count++) at = next(scratch, at, end);
        return count;
    }

    @Override
    public long decodeAll(Scratch scratch, long stored, int rows) {
        long counts = scratch.column(rows);
        int total = countAll(scratch, stored, rows, counts);
        long values = item.decodeAll(scratch, storedItems(scratch, stored, rows, counts, total), total);
        return vectors(scratch, stored, rows, counts, values);
    }

    private int countAll(Scratch scratch, long stored, int rows, long counts) {
        int total = 0;
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(stored, row);
            int count = text == Word.NULL ? 0 : count(scratch, text);
            Mem.setWord(counts, row, count);
            total += count;
        }
        return total;
    }

    private long storedItems(Scratch scratch, long stored, int rows, long counts, int total) {
        long items = scratch.column(total);
        long slot = items;
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(stored, row);
            if (text == Word.NULL) continue;
            long at = firstItem(scratch, text);
            long end = afterItems(text);
            for (long left = Mem.word(counts, row); left > 0; left--, slot += 8) {
                at = item.read(scratch, at, end, 0, slot);
                if (at == SHORT) throw RecordError.invalid(type, text);
            }
        }
        return items;
    }

    private long vectors(Scratch scratch, long stored, int rows, long counts, long items) {
        long vectors = scratch.column(rows);
        long values = items;
        for (int row = 0; row < rows; row++) {
            int count = (int) Mem.word(counts, row);
            Mem.setWord(
                    vectors,
                    row,
                    Mem.word(stored, row) == Word.NULL ? Word.NULL : Nested.vector(scratch, word, values, count));
            values += 8L * count;
        }
        return vectors;
    }

    @Override
    public long encode(Scratch scratch, long value) {
        int count = Nested.count(value);
        if (fixedCount >= 0) Vectors.requireCount(scratch, value, fixedCount);
        long head = prefix == null ? Text.ofShort(terminator.address(), 0) : prefix.write(scratch, count);
        long length = (long) Text.length(head) + terminatorLength;
        long items = scratch.column(count);
        for (int i = 0; i < count; i++) {
            long stored = item.codec.store(scratch, Nested.valid(scratch, type.items(), value, i));
            if (stored == Word.NULL && !type.has(Trait.NULL_ITEMS))
                throw new RecordError("NULL", "item " + i + " of the vector has no value");
            Mem.setWord(items, i, stored);
            length += item.length(stored);
        }
        long start = StringFunctions.allocate(scratch, length);
        Mem.copyLoosely(Text.address(head), start, Text.length(head));
        long at = start + Text.length(head);
        for (int i = 0; i < count; i++) at = item.write(Mem.word(items, i), at);
        Mem.copyLoosely(terminator.address(), at, terminatorLength);
        long stored = Text.of(scratch, start, length);
        if (terminatorLength > 0 && skip(scratch, start, start + length, 0) != start + length)
            throw new RecordError(
                    Quoting.quote(stored),
                    "an item starts with the vector's delimiter " + Quoting.quote(terminator.text()));
        return stored;
    }
}
