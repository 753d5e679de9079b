package dev.abovo.dml.value;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.charset.Charset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The codec of a field in its record: its type's, plus its NULL marker and the bytes that it may not hold. */
public final class FieldCodec {
    private final Field field;
    private final Codec codec;
    private final boolean lineEnd;
    private final @Nullable PinnedText delimiter;
    /** The delimiter's first byte, repeated. A value without it or a line end needs no closer look. */
    private final long suspect;

    private final @Nullable Recoding recoding;

    /** Whether it is a subrecord whose bytes end with the line's end. */
    private final boolean holdsLineEnd;

    private final boolean forbidsNewline;
    private final boolean checksValues;
    private final @Nullable PinnedText marker;

    /** The marker as a value, for a number that may be spelt in several ways; otherwise BAD. */
    private final long markerNumber;

    public FieldCodec(RecordType record, int index) {
        field = record.field(index);
        FieldType type = field.type();
        codec = Codec.of(type);
        lineEnd = record.isLineEnd(index);
        delimiter = type.isDelimited() ? new PinnedText(type.terminator()) : null;
        Charset charset = type.charset();
        recoding = charset == null ? null : Recoding.of(charset);
        holdsLineEnd = record.endsLine(index) && type.kind() == Kind.RECORD;
        forbidsNewline = record.isLines() && !record.endsLine(index);
        suspect = (delimiter == null ? '\n' : type.terminator()[0] & 0xFF) * Text.ONES;
        boolean risky =
                (type.kind() == Kind.STRING || type.kind().isNested()) && (delimiter != null || record.isLines());
        for (byte b : type.terminator()) risky |= codec.mayWrite(b & 0xFF);
        checksValues = risky;
        Literal literal = field.nullMarker();
        if (literal == null) {
            marker = null;
            markerNumber = Word.BAD;
            return;
        }
        try (Grant grant = new Ledger(0).grant(0)) {
            Scratch scratch = new Scratch(grant, 1024);
            long stored = storedMarker(scratch, literal);
            marker = new PinnedText(Text.bytes(stored));
            long value = type.kind().isExact() ? codec.decode(scratch, stored) : Word.BAD;
            markerNumber = Word.isWide(value) ? Word.BAD : value;
        }
    }

    private long storedMarker(Scratch scratch, Literal literal) {
        FieldType type = field.type();
        long text = Text.of(scratch, literal.bytes());
        if (literal.kind() == Kind.STRING || !type.kind().isNumeric()) {
            if (type.size() != null || type.has(Trait.CHARACTERS))
                return new FieldCodec(new RecordType(List.of(new Field("", textOf(type)))), 0).store(scratch, text);
            boolean raw = recoding == null || type.has(Trait.PACKED);
            long stored = raw ? text : Text.of(scratch, requireNonNull(recoding).literal(literal.bytes()));
            if (type.isDelimited()) return stored;
            if (Text.length(stored) > type.width()) throw StringCodec.tooLong(type, text);
            return Recoding.pad(scratch, type, stored, type.width());
        }
        long number = Codec.of(FieldType.DECIMAL).parse(scratch, text);
        long value = type.kind() == Kind.REAL
                ? Reals.ofNumber(scratch, number)
                : type.kind() == Kind.INTEGER ? Decimals.truncate(scratch, number) : number;
        return codec.encode(scratch, codec.fit(scratch, value));
    }

    private static FieldType textOf(FieldType type) {
        return type.kind() == Kind.STRING
                ? type
                : FieldType.STRING.sized(type.size()).in(type.charset());
    }

    /** The value of one field's stored bytes, which is an error if they are not valid. */
    public long value(Scratch scratch, long stored) {
        long value = codec.decode(scratch, stored);
        if (marker != null && value != Word.NULL && isMarker(stored, value, marker.text())) return Word.NULL;
        if (value == Word.BAD) throw RecordError.invalid(field.type(), stored).in(field.name());
        return value;
    }

    /** Fits, encodes and admits one value. NULL gives {@link #storedNull}. */
    public long store(Scratch scratch, long value) {
        if (value == Word.NULL) return storedNull(scratch);
        long stored = codec.encode(scratch, field.type().kind().isNested() ? value : codec.fit(scratch, value));
        return checksValues ? admit(scratch, stored) : stored;
    }

    /** The value at the start of some bytes. A scalar's delimiter may be missing. */
    public long reinterpret(Scratch scratch, long bytes) {
        long whole = delimiter == null ? bytes : StringFunctions.concat(scratch, bytes, delimiter.text());
        long start = Text.address(whole);
        long next = codec.extent().skip(scratch, start, start + Text.length(whole), 0);
        if (next == Extent.SHORT) throw new RecordError(Quoting.quote(bytes), "too few bytes for " + field.type());
        return value(
                scratch,
                Text.of(scratch, start, next - start - (delimiter == null ? 0 : Text.length(delimiter.text()))));
    }

    public Field field() {
        return field;
    }

    public Codec codec() {
        return codec;
    }

    public long decodeAll(Scratch scratch, long stored, int rows) {
        if (marker == null) return codec.decodeAll(scratch, stored, rows);
        if (Text.length(marker.text()) > 0) return decodeAndMark(scratch, stored, rows, marker.text());
        // Setting the empty texts aside keeps the others on their codec's fast path.
        long present = scratch.column(rows);
        int count = 0;
        for (int row = 0; row < rows; row++) {
            Mem.setWord(present, count, row);
            count += -Text.shortLength(Mem.word(stored, row)) >>> 31;
        }
        if (count == rows) return decodeAndMark(scratch, stored, rows, marker.text());
        long dense = decodeAndMark(scratch, Columns.gather(scratch, stored, present, count), count, marker.text());
        long values = Columns.filled(scratch, Word.NULL, rows);
        for (int i = 0; i < count; i++) Mem.setWord(values, Mem.word(present, i), Mem.word(dense, i));
        return values;
    }

    private long decodeAndMark(Scratch scratch, long stored, int rows, long markerText) {
        long values = codec.decodeAll(scratch, stored, rows);
        long marked = values == stored ? scratch.column(rows) : values;
        for (int row = 0; row < rows; row++) {
            long value = Mem.word(values, row);
            Mem.setWord(
                    marked,
                    row,
                    value != Word.NULL && isMarker(Mem.word(stored, row), value, markerText) ? Word.NULL : value);
        }
        return marked;
    }

    private boolean isMarker(long stored, long value, long markerText) {
        if (markerNumber != Word.BAD) return value != Word.BAD && Decimals.compare(value, markerNumber) == 0;
        if (value == Word.BAD && !field.type().has(Trait.PACKED) && recoding == null)
            return Text.trimmedLength(Text.address(stored), Text.length(stored)) == 0
                    ? isBlank(markerText)
                    : Text.equal(stored, markerText);
        return Text.equal(stored, markerText);
    }

    private static boolean isBlank(long text) {
        return Text.trimmedLength(Text.address(text), Text.length(text)) == 0;
    }

    public long encodeAll(Scratch scratch, long values, int rows) {
        long stored = codec.encodeAll(scratch, values, rows);
        if (marker == null) return stored;
        long marked = stored == values ? scratch.column(rows) : stored;
        for (int row = 0; row < rows; row++) {
            long text = Mem.word(stored, row);
            Mem.setWord(marked, row, text == Word.NULL ? marker.text() : text);
        }
        return marked;
    }

    /** Whether stored bytes are all blanks of the field's character set. */
    public long isBlank(Scratch scratch, long stored) {
        return Operators.truth(isBlank(recoding == null ? stored : recoding.toUtf8(scratch, stored)));
    }

    /** The stored form of NULL. */
    public long storedNull(Scratch scratch) {
        return marker == null ? Word.NULL : marker.text();
    }

    /** Whether anything that the other field can hold is safe to write here. */
    public boolean admitsAllOf(FieldCodec source) {
        if (lineEnd) return source.lineEnd;
        if (holdsLineEnd) return source.holdsLineEnd;
        boolean sourceHasNoNewline =
                source.forbidsNewline || source.field.type().delimiter().equals("\n");
        String own = field.type().delimiter();
        return (!forbidsNewline || sourceHasNoNewline)
                && (delimiter == null
                        || (own.equals("\n")
                                ? sourceHasNoNewline
                                : own.equals(source.field.type().delimiter())));
    }

    /** Whether a fitted value still has to pass {@link #admit}, or might be the NULL marker. */
    public boolean checksValues() {
        return checksValues || marker != null;
    }

    /** Checks a fitted value. One that equals the marker becomes NULL, as it would on being read back. */
    public long admitValue(Scratch scratch, long value) {
        if (marker == null) return admitEncoded(scratch, value);
        boolean byText = markerNumber == Word.BAD && (field.type().kind() == Kind.STRING || !isBlank(marker.text()));
        long stored = checksValues || byText ? admit(scratch, codec.encode(scratch, value)) : Word.NULL;
        return (byText || markerNumber != Word.BAD) && isMarker(stored, value, marker.text()) ? Word.NULL : value;
    }

    private long admitEncoded(Scratch scratch, long value) {
        admit(scratch, codec.encode(scratch, value));
        return value;
    }

    /** Refuses bytes that would be misread when the record is read back. */
    public long admit(Scratch scratch, long stored) {
        return lineEnd || Text.holdsEither(Text.address(stored), Text.length(stored), suspect, '\n' * Text.ONES)
                ? examine(scratch, stored)
                : stored;
    }

    private long examine(Scratch scratch, long stored) {
        long start = Text.address(stored);
        long end = start + Text.length(stored);
        if (holdsLineEnd) end--;
        if (delimiter != null && holdsDelimiter(scratch, stored, delimiter.text())) {
            throw new RecordError(
                    Quoting.quote(stored),
                    "it holds the field's delimiter " + Quoting.quote(delimiter.text())
                            + "; remove that, or choose another delimiter");
        }
        if (lineEnd
                ? Mem.getByte(start) != '\n'
                : (forbidsNewline || holdsLineEnd) && Text.find(start, end, '\n') < end) {
            throw new RecordError(
                    Quoting.quote(stored),
                    lineEnd ? "this field ends the line, and must be \"\\n\"" : "it holds a line end");
        }
        return stored;
    }

    /** A value can also complete a delimiter of several bytes too early, by ending with the start of it. */
    private boolean holdsDelimiter(Scratch scratch, long stored, long delimiter) {
        int length = Text.length(stored);
        long written = StringFunctions.concat(scratch, stored, delimiter);
        long start = Text.address(written);
        long end = start + Text.length(written);
        return (recoding == null ? Text.search(start, end, delimiter) : recoding.search(start, end, delimiter))
                < start + length;
    }
}
