package dev.abovo.dml.value;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Trait;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Finds where the bytes of a value end. */
interface Extent {
    /** The bytes run out. */
    long SHORT = -1;

    /**
     * The address after the value at {@code at} and its delimiter, or {@link #SHORT}. Throws {@link RecordError} if a
     * size or a condition makes no sense.
     *
     * @param count the length or the number of items, where earlier fields give it
     */
    long skip(Scratch scratch, long at, long end, int count);

    /** For a type that is not nested and has no prefix. */
    static Extent of(FieldType type) {
        Charset charset = type.charset();
        Recoding recoding = charset == null ? null : Recoding.of(charset);
        Extent extent = type.isDelimited()
                ? new Delimited(new PinnedText(type.terminator()), recoding)
                : type.has(Trait.CHARACTERS)
                        ? new Characters(type.width())
                        : new Bytes(type.width(), Recoding.unit(charset));
        return recoding instanceof MultiByteRecoding multiByte && type.kind() == Kind.STRING
                ? new Checked(extent, multiByte)
                : extent;
    }

    /** A size that is read or computed. */
    static int count(long number) {
        if (number == Word.NULL) throw new RecordError("NULL", "not a length or a count");
        long count = Numbers.scale(number) == 0 ? Numbers.digits(number) : -1;
        if (count < 0 || count > Text.MAX_LENGTH)
            throw new RecordError(Decimals.show(number), "not a length or a count from 0 to " + Text.MAX_LENGTH);
        return (int) count;
    }

    record Bytes(int width, int unit) implements Extent {
        @Override
        public long skip(Scratch scratch, long at, long end, int count) {
            long next = at + (width == FieldType.VARIABLE ? (long) count * unit : width);
            return next <= end ? next : SHORT;
        }
    }

    record Characters(int width) implements Extent {
        @Override
        public long skip(Scratch scratch, long at, long end, int count) {
            int bytes = Utf8.offset(at, (int) Math.min(end - at, 4L * width), width);
            return Utf8.length(at, bytes) < width ? SHORT : at + bytes;
        }
    }

    record Delimited(PinnedText delimiter, @Nullable Recoding recoding) implements Extent {
        @Override
        public long skip(Scratch scratch, long at, long end, int count) {
            long found = recoding == null
                    ? Text.search(at, end, delimiter.text())
                    : recoding.search(at, end, delimiter.text());
            return found < 0 ? SHORT : found + Text.length(delimiter.text());
        }
    }

    /** A string has no invalid value, so bytes that would not survive recoding are refused as they are framed. */
    record Checked(Extent extent, MultiByteRecoding recoding) implements Extent {
        @Override
        public long skip(Scratch scratch, long at, long end, int count) {
            long next = extent.skip(scratch, at, end, count);
            if (next == SHORT || recoding.isText(at, (int) (next - at))) return next;
            throw new RecordError(
                    Quoting.quote(Text.of(scratch, at, next - at)), "not " + recoding.charset.name() + " text");
        }
    }
}
