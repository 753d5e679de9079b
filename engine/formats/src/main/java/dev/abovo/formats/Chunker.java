package dev.abovo.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.JobFailure;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts one input into chunks of whole records, for a format that can say where they end. Callers take turns. */
public final class Chunker implements AutoCloseable {
    private static final int LOOK_AHEAD = 1024;

    public interface Boundary {
        /** The end of the first whole record that reaches {@code wanted}, or else of the last one before {@code end}. */
        long find(long start, long wanted, long end);
    }

    private final String name;
    private final Window window;
    private int lineEnd = -1;
    private Consumer<Chunk> unendedCheck = _ -> {};
    private boolean ended;
    private long position;

    Chunker(String name, Window window) {
        this.name = name;
        this.window = window;
    }

    public static Chunker of(InputBytes input) throws IOException {
        MappedFile mapped = input.mapped();
        return new Chunker(
                input.name(),
                mapped != null
                        ? new Window.Mapped(mapped, input.grant())
                        : new Window.Streamed(input.stream(), input.grant()));
    }

    /** Reads lines of text as UTF-8, without a byte-order mark. {@code advice} says what to do about UTF-16. */
    public static Chunker ofText(InputBytes input, Charset charset, String advice) throws IOException {
        Chunker text = charset.equals(UTF_8)
                ? of(input)
                : new Chunker(
                        input.name(), new Window.Streamed(TextCharsets.toUtf8(input.stream(), charset), input.grant()));
        refuseCompressed(input.name(), text.endingIn('\n').peek(10));
        text.skipByteOrderMark(advice);
        return text;
    }

    void skipByteOrderMark(String utf16Advice) throws IOException {
        Chunk first = peek(3);
        int head = (int) Text.head(first.address(), Math.min(3, first.length()));
        if ((head & 0xFFFF) == 0xFEFF || (head & 0xFFFF) == 0xFFFE)
            throw new JobFailure(name + " is UTF-16 text; " + utf16Advice);
        if (head == 0xBFBBEF) advance(3);
    }

    private static void refuseCompressed(String name, Chunk first) {
        String magic = new String(Mem.read(first.address(), Math.min(10, first.length())), ISO_8859_1);
        if (magic.startsWith("PK\3\4")) throw new JobFailure(name + " is compressed, as a zip archive; unzip it first");
        String codec = magic.startsWith("\37\213")
                ? "gzip"
                : magic.startsWith("(\265/\375")
                        ? "zstd"
                        : magic.startsWith("BZh") && magic.endsWith("1AY&SY") ? "bzip2" : "";
        if (!codec.isEmpty()) throw new JobFailure(name + " is compressed; say 'codec: " + codec + "'");
    }

    /** Has this byte supplied if the input does not end in it. */
    public Chunker endingIn(int lastByte) {
        lineEnd = lastByte;
        return this;
    }

    /** Has the unread bytes checked, should they lack that last byte. */
    void ifUnended(Consumer<Chunk> check) {
        unendedCheck = check;
    }

    /** Whether the input has no more than {@link #peek} has shown. */
    boolean isEnded() {
        return ended;
    }

    /** The end of a chunk of lines. */
    public static long afterLine(long start, long wanted, long end, int lineEnd) {
        long at = Text.find(Math.min(wanted, end), end, lineEnd);
        if (at < end) return at + 1;
        at = Math.min(wanted, end);
        while (at > start && Mem.getUnsignedByte(at - 1) != lineEnd) at--;
        return at;
    }

    /** The offset of the first unread byte. */
    public long position() {
        return position;
    }

    /** At least so many unread bytes, or all that are left. They stay until the next call. */
    public Chunk peek(int bytes) throws IOException {
        if (!ended) {
            ended = !window.fill(bytes);
            if (ended && lineEnd >= 0 && window.end > window.start && Mem.getUnsignedByte(window.end - 1) != lineEnd) {
                unendedCheck.accept(new Chunk(window.start, (int) (window.end - window.start), false));
                Mem.putByte(window.end++, lineEnd);
            }
        }
        return new Chunk(window.start, (int) (window.end - window.start), window.isMapped());
    }

    /** Passes over bytes that {@link #peek} has shown. */
    public void advance(long bytes) {
        window.start += bytes;
        position += bytes;
    }

    /** Passes over some lines, and returns how many there were. */
    public long skipLines(long lines) throws IOException {
        long skipped = 0;
        while (skipped < lines) {
            Chunk rest = peek(LOOK_AHEAD);
            if (rest.length() == 0) break;
            long at = Text.find(rest.address(), rest.end(), lineEnd < 0 ? '\n' : lineEnd);
            if (at < rest.end()) skipped++;
            advance(Math.min(at + 1, rest.end()) - rest.address());
        }
        return skipped;
    }

    /** About {@code bytes} of records, mapped or copied to the scratch; null at the end. The advice is for bytes left over. */
    public @Nullable Chunk next(Scratch scratch, int bytes, Boundary boundary, String advice) throws IOException {
        for (int sought = bytes + LOOK_AHEAD; ; sought = Math.min(2 * sought, Text.MAX_LENGTH)) {
            Chunk rest = peek(sought);
            if (rest.length() == 0) return null;
            int length = (int) (boundary.find(rest.address(), rest.address() + bytes, rest.end()) - rest.address());
            if (length > 0) return take(scratch, length);
            if (ended)
                throw new JobFailure(name + " ends with " + rest.length() + " bytes, at offset " + position
                        + ", that are not a whole record; " + advice);
            if (sought == Text.MAX_LENGTH)
                throw new JobFailure(
                        "the record at offset " + position + " of " + name + " does not end within 256 MiB; " + advice);
        }
    }

    private Chunk take(Scratch scratch, int length) {
        long address = window.start;
        if (!window.isMapped()) {
            address = scratch.allocate(length);
            Mem.copy(window.start, address, length);
        }
        advance(length);
        return new Chunk(address, length, window.isMapped());
    }

    @Override
    public void close() {
        window.close();
    }
}
