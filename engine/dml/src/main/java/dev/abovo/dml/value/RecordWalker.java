package dev.abovo.dml.value;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.FormulaCode;
import dev.abovo.dml.type.Condition;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Formula;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Size;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the fields of one record after another, for any format, and lays fields out as records.
 *
 * <p>It works on a <em>frame</em>: a word for the stored bytes of each field, NULL where the field is absent, and then
 * one for each condition. Conditions and sizes are compiled code that reads the frame.
 */
public final class RecordWalker {
    private static final PinnedText LINE_END = new PinnedText(new byte[] {'\n'});

    /**
     * A condition, with its word in the frame and that of the condition around it, or -1.
     *
     * @param opposite the word of the branch whose {@code else} this is, or -1
     */
    private record Test(int slot, int outer, int opposite, FormulaCode code, boolean holds) {}

    /**
     * @param tests the conditions that this field is the first to be under
     * @param condition the word that says whether it is present, or -1
     */
    private record Step(
            Part part,
            List<Test> tests,
            int condition,
            @Nullable FormulaCode size,
            boolean endsLine) {}

    private final RecordType type;
    private final Step[] steps;
    private final BitSet named = new BitSet();
    private final boolean lines;
    private final int frameWords;

    /** For the records of a flow. Those that are lines are walked without their line end. */
    public RecordWalker(RecordType type) {
        this(type, false);
    }

    RecordWalker(RecordType type, boolean nested) {
        this.type = type;
        lines = type.isLines() && !nested;
        steps = new Step[type.size()];
        IdentityHashMap<Condition, Integer> slots = new IdentityHashMap<>();
        Map<Formula, Integer> branches = new HashMap<>();
        for (int i = 0; i < steps.length; i++) {
            Field field = type.field(i);
            Condition own = field.condition();
            List<Test> tests = new ArrayList<>();
            for (Condition condition : own == null ? List.<Condition>of() : own.chain()) {
                int slot = steps.length + slots.size();
                if (slots.putIfAbsent(condition, slot) != null) continue;
                tests.add(new Test(
                        slot,
                        slots.getOrDefault(condition.outer(), -1),
                        branches.getOrDefault(condition.test(), -1),
                        compile(condition.test(), i, DmlCompiler.Wanted.TRUTH),
                        condition.holds()));
                branches.put(condition.test(), slot);
            }
            steps[i] = new Step(
                    new Part(new FieldCodec(type, i), nested),
                    tests,
                    slots.getOrDefault(own, -1),
                    field.type().size() instanceof Size.Computed(Formula size)
                            ? compile(size, i, DmlCompiler.Wanted.INTEGER)
                            : null,
                    lines && type.endsLine(i));
        }
        frameWords = steps.length + slots.size();
    }

    private FormulaCode compile(Formula formula, int field, DmlCompiler.Wanted wanted) {
        FormulaCode code = formula.code(type.fields().subList(0, field), wanted);
        named.or(code.fields());
        return code;
    }

    public int frameWords() {
        return frameWords;
    }

    public long newFrame(Scratch scratch) {
        return scratch.column(frameWords);
    }

    Part part(int field) {
        return steps[field].part();
    }

    /** Where each field starts, if all have a fixed width; the last entry is the record's width. */
    public int @Nullable [] fixedOffsets() {
        int[] offsets = new int[steps.length + 1];
        for (int i = 0; i < steps.length; i++) {
            Step step = steps[i];
            if (step.part().plainWidth == FieldType.VARIABLE
                    || step.condition() >= 0
                    || (step.endsLine() && !type.isLineEnd(i))) return null;
            offsets[i + 1] = (int)
                    Math.min(Integer.MAX_VALUE, (long) offsets[i] + (step.endsLine() ? 0 : step.part().plainWidth));
        }
        return offsets;
    }

    /** Whether a field is conditional, is sized by others, or is named by such a field. The rest need no frame. */
    public boolean isEntangled(int field) {
        return named.get(field) || type.field(field).isDependent();
    }

    /**
     * Fills the frame from the record at {@code start}; a line must be followed by nothing up to {@code end}. Returns
     * the address after the record or, if the bytes run out, minus one minus the number of the field in which they do.
     * Throws {@link RecordError} if a size or a condition makes no sense.
     */
    public long walk(Scratch scratch, long start, long end, long frame) {
        long at = start;
        int field = 0;
        try {
            for (; field < steps.length; field++) {
                Step step = steps[field];
                long slot = frame + 8L * field;
                if (step.condition() >= 0 && !isPresent(scratch, frame, field)) continue;
                at = step.endsLine()
                        ? restOfLine(scratch, field, at, end, slot)
                        : step.part().read(scratch, at, end, count(scratch, step, frame), slot);
                if (at == Extent.SHORT) return -1L - field;
            }
        } catch (RecordError error) {
            throw error.in(type.field(field).name());
        }
        return at;
    }

    private static int count(Scratch scratch, Step step, long frame) {
        FormulaCode size = step.size();
        return size == null ? 0 : Extent.count(size.evaluate(scratch, frame));
    }

    private long restOfLine(Scratch scratch, int field, long at, long end, long slot) {
        Part part = part(field);
        if (part.terminatorLength > 0) {
            Mem.putLong(slot, Text.of(scratch, at, end - at));
            return end;
        }
        if (type.isLineEnd(field)) {
            Mem.putLong(slot, LINE_END.text());
            return at;
        }
        // A subrecord's bytes include the line end, for which a file may have CRLF.
        long rest = Mem.getByte(end) == '\n'
                ? at
                : Text.address(StringFunctions.concat(scratch, Text.of(scratch, at, end - at), LINE_END.text()));
        long next = part.read(scratch, rest, rest + end - at + 1, 0, slot);
        if (next == Extent.SHORT) return next;
        if (Mem.getByte(next - 1) != '\n')
            throw new RecordError(Quoting.quote(Mem.getLong(slot)), "the line is longer than its format");
        return at + next - rest - 1;
    }

    /** Ask for each field in turn. An absent one is made NULL in the frame. */
    private boolean isPresent(Scratch scratch, long frame, int field) {
        Step step = steps[field];
        if (step.condition() < 0) return true;
        for (int i = 0; i < step.tests().size(); i++) {
            Test test = step.tests().get(i);
            boolean holds = (test.outer() < 0 || Mem.word(frame, test.outer()) != 0)
                    && (test.opposite() >= 0
                            ? Mem.word(frame, test.opposite()) == 0
                            : (test.code().evaluate(scratch, frame) == Operators.TRUE) == test.holds());
            Mem.setWord(frame, test.slot(), holds ? 1 : 0);
        }
        if (Mem.word(frame, step.condition()) != 0) return true;
        Mem.setWord(frame, field, Word.NULL);
        if (field == steps.length - 1 && type.isLines()) requireLineEnd(frame);
        return false;
    }

    private void requireLineEnd(long frame) {
        for (int field = 0; field < steps.length; field++) {
            if (steps[field].condition() >= 0 && Mem.word(frame, field) != Word.NULL && type.endsLine(field)) return;
        }
        throw new RecordError("the record meets none of the conditions of its format");
    }

    /** While a record is built, whether the fields before this one call for it. Ask for each entangled field in turn. */
    public long calledFor(Scratch scratch, long frame, long field) {
        return Operators.truth(isPresent(scratch, frame, (int) field));
    }

    /** Puts a field that is called for in the frame, padded to the length that earlier fields give it, and returns it. */
    public long settle(Scratch scratch, long frame, long field, long stored) {
        Step step = steps[(int) field];
        Field declared = type.field((int) field);
        if (stored == Word.NULL && declared.isStorable()) Operators.noValue(scratch);
        long settled = stored == Word.NULL || step.size() == null
                ? stored
                : resized(scratch, step.part(), stored, count(scratch, step, frame));
        Mem.setWord(frame, field, settled);
        return settled;
    }

    private static long resized(Scratch scratch, Part part, long stored, int count) {
        FieldType type = part.codec.field().type();
        if (part.codec.codec() instanceof VectorCodec vector) {
            int items = vector.count(scratch, stored);
            if (items != count)
                throw new RecordError("it has " + items + " items, but its count, " + type.size() + ", is " + count);
            return stored;
        }
        int width = count * Recoding.unit(type.charset());
        if (Text.length(stored) <= width) return Recoding.pad(scratch, type, stored, width);
        long kept = Text.of(scratch, Text.address(stored), width);
        if (Text.equal(stored, Recoding.pad(scratch, type, kept, Text.length(stored)))) return kept;
        throw new RecordError(Quoting.quote(stored), "longer than its length, " + type.size() + ", which is " + count);
    }

    /** The bytes of the record whose fields' stored bytes are in the frame; those that are not called for are left out. */
    public long lay(Scratch scratch, long frame) {
        for (int field = 0; field < steps.length; field++) {
            try {
                if (isPresent(scratch, frame, field)) settle(scratch, frame, field, Mem.word(frame, field));
            } catch (RecordError error) {
                throw error.in(type.field(field).name());
            }
        }
        return join(scratch, frame);
    }

    /** The bytes of a record whose fields are all settled. */
    long join(Scratch scratch, long frame) {
        long length = 0;
        for (int field = 0; field < steps.length; field++) length += part(field).length(Mem.word(frame, field));
        long start = StringFunctions.allocate(scratch, length);
        long at = start;
        for (int field = 0; field < steps.length; field++) at = part(field).write(Mem.word(frame, field), at);
        return Text.of(scratch, start, length);
    }

    /** One field of each of a column of frames. A frame of zero gives NULL. */
    public static long column(Scratch scratch, long frames, int rows, int field) {
        long texts = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long frame = Mem.word(frames, row);
            Mem.setWord(texts, row, frame == 0 ? Word.NULL : Mem.word(frame, field));
        }
        return texts;
    }

    /** The same bytes of each of a column of records. NULL stays NULL. */
    public static long slice(Scratch scratch, long records, int rows, int offset, int width) {
        long texts = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long record = Mem.word(records, row);
            Mem.setWord(
                    texts, row, record == Word.NULL ? record : Text.of(scratch, Text.address(record) + offset, width));
        }
        return texts;
    }
}
