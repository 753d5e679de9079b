package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Subrecords and unions. */
public final class SubrecordCodec extends NestedCodec {
    private final RecordType record;
    private final RecordWalker walker;
    private final Word[] words;
    private final int @Nullable [] offsets;

    /** The members, if all can be passed without a frame. */
    private final Part @Nullable [] plainParts;

    SubrecordCodec(FieldType type) {
        super(type);
        record = type.members();
        walker = new RecordWalker(record, true);
        words = record.words();
        offsets = record.isUnion() ? new int[record.size()] : walker.fixedOffsets();
        boolean plain =
                IntStream.range(0, record.size()).allMatch(i -> walker.part(i).isPlain() && !walker.isEntangled(i));
        plainParts =
                plain ? IntStream.range(0, record.size()).mapToObj(walker::part).toArray(Part[]::new) : null;
    }

    public FieldCodec member(int index) {
        return walker.part(index).codec;
    }

    @Override
    public long skip(Scratch scratch, long at, long end, int count) {
        if (offsets != null) return at + type.width() <= end ? at + type.width() : SHORT;
        if (plainParts != null) return skipPlain(plainParts, at, end);
        long frame = walker.newFrame(scratch);
        long next = walker.walk(scratch, at, end, frame);
        scratch.giveBack(frame + 8L * walker.frameWords(), frame);
        return Math.max(SHORT, next);
    }

    private static long skipPlain(Part[] parts, long start, long end) {
        long at = start;
        int part = 0;
        do {
            at = parts[part].afterPlain(at, end);
        } while (at <= end && ++part < parts.length);
        return at <= end ? at : SHORT;
    }

    /** Finds the members of a column of stored subrecords, for {@link #stored} to pick from. */
    public long split(Scratch scratch, long stored, int rows) {
        if (offsets != null) return stored;
        long frames = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(stored, row);
            long frame = text == Word.NULL ? 0 : walker.newFrame(scratch);
            if (frame != 0 && !fill(scratch, Text.address(text), Text.address(text) + Text.length(text), frame))
                throw RecordError.invalid(type, text);
            Mem.setWord(frames, row, frame);
        }
        return frames;
    }

    private boolean fill(Scratch scratch, long start, long end, long frame) {
        if (plainParts == null) return walker.walk(scratch, start, end, frame) >= 0;
        long at = start;
        for (int member = 0; member < plainParts.length; member++) {
            long next = plainParts[member].afterPlain(at, end);
            if (next > end) return false;
            Mem.setWord(frame, member, Text.of(scratch, at, next - at - plainParts[member].terminatorLength));
            at = next;
        }
        return true;
    }

    /** The stored column of one member. */
    public long stored(Scratch scratch, long split, int rows, int member) {
        return offsets == null
                ? RecordWalker.column(scratch, split, rows, member)
                : RecordWalker.slice(
                        scratch,
                        split,
                        rows,
                        offsets[member],
                        record.field(member).type().width());
    }

    @Override
    public long decodeAll(Scratch scratch, long stored, int rows) {
        long split = split(scratch, stored, rows);
        long columns = scratch.column(words.length);
        for (int i = 0; i < words.length; i++)
            Mem.setWord(columns, i, walker.part(i).decodeAll(scratch, stored(scratch, split, rows, i), rows));
        return records(scratch, stored, columns, rows);
    }

    private long records(Scratch scratch, long stored, long columns, int rows) {
        long values = scratch.column(rows);
        long members = scratch.column(words.length);
        for (int row = 0; row < rows; row++) {
            for (int i = 0; i < words.length; i++) Mem.setWord(members, i, Mem.word(Mem.word(columns, i), row));
            Mem.setWord(
                    values,
                    row,
                    Mem.word(stored, row) == Word.NULL ? Word.NULL : Nested.record(scratch, words, members));
        }
        return values;
    }

    @Override
    public long encode(Scratch scratch, long value) {
        if (record.isUnion()) return encodeUnion(scratch, value);
        long frame = walker.newFrame(scratch);
        for (int i = 0; i < words.length; i++) {
            try {
                if (walker.calledFor(scratch, frame, i) == Operators.TRUE)
                    walker.settle(scratch, frame, i, store(scratch, value, i));
            } catch (RecordError error) {
                throw error.in(record.field(i).name());
            }
        }
        return walker.join(scratch, frame);
    }

    private long store(Scratch scratch, long value, int member) {
        return member(member)
                .store(scratch, Nested.valid(scratch, record.field(member).type(), value, member));
    }

    /** The widest member that has a valid value loses the least; of equals, a string keeps the bytes as they were. */
    private long encodeUnion(Scratch scratch, long value) {
        int chosen = -1;
        int best = -1;
        for (int i = 0; i < words.length; i++) {
            FieldType member = record.field(i).type();
            long item = Nested.get(scratch, words[i], value, i);
            int merit = 2 * member.width() + (member.kind() == Kind.STRING ? 1 : 0);
            if (merit > best && item != Word.NULL && Nested.isValid(scratch, member, item)) {
                chosen = i;
                best = merit;
            }
        }
        if (chosen < 0) throw new RecordError("no member of the union has a valid value");
        return Recoding.pad(scratch, type, store(scratch, value, chosen), type.width());
    }
}
