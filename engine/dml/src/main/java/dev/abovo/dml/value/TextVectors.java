package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;

/** The built-in functions that cut a string into a vector, or join one. */
public final class TextVectors {
    private TextVectors() {}

    public static long stringSplit(Scratch scratch, long text, long separator) {
        return split(scratch, text, separator, true);
    }

    public static long stringSplitNoEmpty(Scratch scratch, long text, long separator) {
        return split(scratch, text, separator, false);
    }

    private static long split(Scratch scratch, long text, long separator, boolean keepsEmpty) {
        if (Text.length(separator) == 0) throw new RecordError("the separator of string_split is empty");
        return Nested.split(scratch, text, separator, keepsEmpty);
    }

    /** NULL if any item is. */
    public static long stringJoin(Scratch scratch, long vector, long separator) {
        int count = Nested.count(vector);
        long length = (long) Math.max(0, count - 1) * Text.length(separator);
        long items = scratch.column(count);
        for (int i = 0; i < count; i++) {
            long item = Nested.get(scratch, Word.TEXT, vector, i);
            if (item == Word.NULL) return item;
            Mem.setWord(items, i, item);
            length += Text.length(item);
        }
        long start = StringFunctions.allocate(scratch, length);
        long to = start;
        for (int i = 0; i < count; i++) to = append(Mem.word(items, i), i == 0 ? to : append(separator, to));
        return Text.of(scratch, start, length);
    }

    private static long append(long text, long to) {
        Mem.copyLoosely(Text.address(text), to, Text.length(text));
        return to + Text.length(text);
    }
}
