package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Converts text between UTF-8, in which all values are held, and the character set of a field. */
public abstract class Recoding {
    /** A byte that is no character of the set becomes a private character from here, and so survives. */
    static final int PRIVATE = 0xF700;

    private static final Map<Charset, Recoding> ALL = new ConcurrentHashMap<>();

    final Charset charset;
    private final byte[] blank;
    private final boolean extendsAscii;

    Recoding(Charset charset) {
        this.charset = charset;
        blank = " ".getBytes(charset);
        extendsAscii = Arrays.equals("\n 0A".getBytes(charset), "\n 0A".getBytes(ISO_8859_1));
    }

    public static Recoding of(Charset charset) {
        Recoding known = ALL.get(charset);
        if (known == null) {
            known = charset.newEncoder().maxBytesPerChar() == 1
                    ? new SingleByteRecoding(charset)
                    : new MultiByteRecoding(charset);
            ALL.put(charset, known);
        }
        return known;
    }

    /** The bytes that a digit or a blank takes. */
    public static int unit(@Nullable Charset charset) {
        return charset == null ? 1 : of(charset).blank.length;
    }

    /** Pads stored bytes to a width with the blanks of a type, or with zeros if it is opaque. */
    static long pad(Scratch scratch, FieldType type, long stored, int width) {
        int length = Text.length(stored);
        if (length == width) return stored;
        Charset charset = type.charset();
        byte[] filler = type.has(Trait.VOID) ? new byte[1] : charset == null ? new byte[] {' '} : of(charset).blank;
        long to = scratch.allocate(width);
        Mem.copy(Text.address(stored), to, length);
        for (int at = length; at < width; at++) Mem.putByte(to + at, filler[(at - length) % filler.length]);
        return Text.of(scratch, to, width);
    }

    public boolean extendsAscii() {
        return extendsAscii;
    }

    public boolean isEbcdic() {
        return !extendsAscii && isSingleByte();
    }

    /** Orders two texts by their bytes in this set. Trailing blanks do not count. */
    public long compare(Scratch scratch, long left, long right) {
        return Text.compare(
                fromUtf8(scratch, StringFunctions.stringTrim(scratch, left)),
                fromUtf8(scratch, StringFunctions.stringTrim(scratch, right)));
    }

    public boolean isSingleByte() {
        return this instanceof SingleByteRecoding;
    }

    /** A literal of the DML text in this character set. Bytes that spell no text of it stand for themselves. */
    public byte[] literal(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        return text.indexOf(0xFFFD) < 0 && charset.newEncoder().canEncode(text) ? encode(text) : bytes;
    }

    byte[] encode(String text) {
        return text.getBytes(charset);
    }

    public abstract long toUtf8(Scratch scratch, long stored);

    /** Throws {@link RecordError} for a character that the set lacks. */
    public abstract long fromUtf8(Scratch scratch, long text);

    /** Converts a column, in which NULL stays NULL. */
    long allToUtf8(Scratch scratch, long stored, int rows) {
        long texts = scratch.column(rows);
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(stored, row);
            Mem.setWord(texts, row, text == Word.NULL ? text : toUtf8(scratch, text));
        }
        return texts;
    }

    /** As {@link Text#search}, but never finds the delimiter within a character. */
    long search(long from, long end, long delimiter) {
        return Text.search(from, end, delimiter);
    }

    RecordError unwritable(long text) {
        return new RecordError(Quoting.quote(text), "it holds a character that " + charset.name() + " lacks");
    }
}
