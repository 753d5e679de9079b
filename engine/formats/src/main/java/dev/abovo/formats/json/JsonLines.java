package dev.abovo.formats.json;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Marks;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.TextCharsets;
import dev.abovo.formats.TextRows;
import dev.abovo.formats.tree.TreeRows;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A chunk of lines. One of scalars under the same keys as the line above is split in place, a word at a time. Any other goes
 * to the full parser, which also has the last word on what is valid.
 */
final class JsonLines implements BatchReader.Piece {
    private static final long FAILED = -1;

    // For each key of the latest line: its text with quotes, the column for its value, and whether that is of strings.
    private static final int KEY = 24;
    private static final int NULL = 'n' | 'u' << 8 | 'l' << 16 | 'l' << 24;
    private static final int TRUE = 't' | 'r' << 8 | 'u' << 16 | 'e' << 24;
    private static final int ALSE = 'a' | 'l' << 8 | 's' << 16 | 'e' << 24;

    private final RecordCodec codec;
    private final TreeRows.Rules rules;
    private final Scratch scratch;
    private final Chunk chunk;
    private @Nullable TreeRows trees;
    private long keys;
    private int keyCount;
    private int keyRoom;
    private long unused;
    private long digits;

    /** The value that was scanned last. */
    private long cell;

    JsonLines(RecordCodec codec, TreeRows.Rules rules, Scratch scratch, Chunk chunk) {
        this.codec = codec;
        this.rules = rules;
        this.scratch = scratch;
        this.chunk = chunk;
    }

    @Override
    public long original(Scratch into, int index) {
        return requireNonNull(trees).rows().original(index);
    }

    @Override
    public RecordParser.Parsed read(long firstOrigin) {
        Marks ends = Marks.of(scratch, chunk, '\n');
        TreeRows all = new TreeRows(codec, scratch, ends.lines(), rules);
        trees = all;
        TextRows rows = all.rows();
        for (int field = 0; field < codec.fieldCount(); field++) {
            for (int row = 0; row < ends.lines(); row++) Mem.setWord(rows.column(field), row, Word.NULL);
        }
        keyRoom = codec.fieldCount() + 64;
        keys = scratch.allocate((long) KEY * keyRoom);
        unused = scratch.column(ends.lines());
        digits = Text.address(Text.of(scratch, "01"));
        boolean utf8 = TextCharsets.isUtf8(chunk.address(), chunk.length());
        long start = chunk.address();
        for (int index = 0; index < ends.lines(); index++) {
            long end = chunk.address() + Mem.getInt(ends.offsets() + 4L * index);
            long line = Text.of(scratch, start, end - start);
            if (utf8 && split(start, end, rows.row())) {
                rows.keep(line);
            } else {
                parse(all, line);
            }
            start = end + 1;
        }
        return all.parsed(firstOrigin, this);
    }

    private void parse(TreeRows all, long line) {
        try {
            Map<?, ?> record = JsonTrees.parse(line);
            if (record != null) {
                all.fill(record);
                all.rows().keep(line);
                return;
            }
            all.rows().skip();
        } catch (RecordError error) {
            all.rows().reject(line, error);
        }
        for (int field = 0; field < codec.fieldCount(); field++)
            Mem.setWord(all.rows().column(field), all.rows().row(), Word.NULL);
    }

    /** Nothing here reads past the line end, which is neither blank nor part of any value. */
    private boolean split(long start, long end, int row) {
        long at = afterBlanks(start);
        if (Mem.getByte(at) != '{') return false;
        for (int index = 0; ; index++) {
            at = afterBlanks(at + 1);
            long entry = keys + (long) KEY * index;
            long key = index < keyCount ? Mem.getLong(entry) : 0;
            int length = Text.shortLength(key);
            if (key == 0 || at + length > end || !Text.equal(Text.shortAddress(key), at, length)) {
                length = learn(index, at);
                if (length == 0) return false;
            }
            at = afterBlanks(at + length);
            if (Mem.getByte(at) != ':') return false;
            at = value(afterBlanks(at + 1), Mem.getLong(entry + 16) != 0);
            if (at == FAILED) return false;
            Mem.setWord(Mem.getLong(entry + 8), row, cell);
            at = afterBlanks(at);
            if (Mem.getByte(at) != ',') return Mem.getByte(at) == '}' && afterBlanks(at + 1) == end;
        }
    }

    private static long afterBlanks(long start) {
        long at = start;
        for (int c; (c = Mem.getUnsignedByte(at)) <= ' ' && (c == ' ' || c == '\r' || c == '\t'); ) at++;
        return at;
    }

    /** Notes the key that stands here, and returns its length; zero if it is for the full parser. */
    private int learn(int index, long at) {
        keyCount = Math.min(keyCount, index);
        long close = Mem.getByte(at) == '"' ? endOfPlain(at + 1) : at;
        if (index == keyRoom || close == at || Mem.getByte(close) != '"' || close - at > 1000) return 0;
        long key = Text.ofShort(at, close + 1 - at);
        TreeRows all = requireNonNull(trees);
        int field = all.field(codec.type(), Text.string(Text.ofShort(at + 1, close - at - 1)));
        if (field < 0 ? rules.closed() : codec.type().field(field).type().kind().isNested()) return 0;
        long column = field < 0 ? unused : all.rows().column(field);
        for (long earlier = keys; earlier < keys + (long) KEY * index; earlier += KEY) {
            if (field < 0 ? Text.equal(Mem.getLong(earlier), key) : Mem.getLong(earlier + 8) == column) return 0;
        }
        long entry = keys + (long) KEY * keyCount++;
        Mem.putLong(entry, key);
        Mem.putLong(entry + 8, column);
        Mem.putLong(entry + 16, field < 0 || codec.type().field(field).type().kind() == Kind.STRING ? 1 : 0);
        return Text.shortLength(key);
    }

    /** The first quote, backslash or control character. */
    static long endOfPlain(long start) {
        for (long at = start; ; at += 8) {
            long found = special(Mem.getLong(at));
            if (found != 0) return at + (Long.numberOfTrailingZeros(found) >> 3);
        }
    }

    static long special(long word) {
        return Text.matches(word, '"' * Text.ONES)
                | Text.matches(word, '\\' * Text.ONES)
                | Text.matches(word & 0xE0 * Text.ONES, 0);
    }

    private long value(long at, boolean string) {
        int first = Mem.getByte(at);
        if (first == '"') {
            long close = endOfPlain(at + 1);
            cell = Text.of(scratch, at + 1, close - at - 1);
            boolean plain = string || (close > at + 1 && Mem.getByte(at + 1) != ' ' && Mem.getByte(close - 1) != ' ');
            return Mem.getByte(close) == '"' ? plain ? close + 1 : FAILED : string ? escaped(at + 1, close) : FAILED;
        }
        if (first <= '9') return number(at);
        int word = Mem.getInt(at);
        int length = word == NULL || word == TRUE ? 4 : first == 'f' && Mem.getInt(at + 1) == ALSE ? 5 : 0;
        cell = word == NULL ? Word.NULL : string ? Text.ofShort(at, length) : Text.ofShort(digits + 5 - length, 1);
        return length == 0 ? FAILED : at + length;
    }

    /** A string with escapes of one letter. */
    private long escaped(long start, long firstSpecial) {
        long close = firstSpecial;
        while (Mem.getByte(close) == '\\' && "\"\\/bfnrt".indexOf(Mem.getByte(close + 1)) >= 0)
            close = endOfPlain(close + 2);
        if (Mem.getByte(close) != '"') return FAILED;
        long copy = scratch.allocate(close - start);
        long out = copy;
        for (long at = start; at < close; at++) {
            int c = Mem.getByte(at);
            Mem.putByte(out++, c == '\\' ? "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(Mem.getByte(++at))) : c);
        }
        cell = Text.of(scratch, copy, out - copy);
        return close + 1;
    }

    private long number(long start) {
        long first = Mem.getByte(start) == '-' ? start + 1 : start;
        long at = afterDigits(first);
        if (at == first || (at > first + 1 && Mem.getByte(first) == '0')) return FAILED;
        if (Mem.getByte(at) == '.') {
            long point = at;
            at = afterDigits(point + 1);
            if (at == point + 1) return FAILED;
        }
        cell = Text.of(scratch, start, at - start);
        return at;
    }

    private static long afterDigits(long start) {
        for (long at = start; ; at += 8) {
            long offsets = Mem.getLong(at) ^ '0' * Text.ONES;
            long others = (((offsets & ~Text.HIGH_BITS) + 0x76 * Text.ONES) | offsets) & Text.HIGH_BITS;
            if (others != 0) return at + (Long.numberOfTrailingZeros(others) >> 3);
        }
    }
}
