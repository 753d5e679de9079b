package dev.abovo.dml.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/** A character set such as UTF-16 or Shift JIS, converted by the JDK. */
final class MultiByteRecoding extends Recoding {
    MultiByteRecoding(Charset charset) {
        super(charset);
    }

    /** Whether the bytes are whole characters of the set. */
    boolean isText(long address, int length) {
        try {
            charset.newDecoder().decode(ByteBuffer.wrap(Mem.read(address, length)));
            return true;
        } catch (CharacterCodingException malformed) {
            return false;
        }
    }

    @Override
    public long toUtf8(Scratch scratch, long stored) {
        ByteBuffer bytes = ByteBuffer.wrap(Text.bytes(stored));
        CharBuffer text = CharBuffer.allocate(2 * bytes.remaining());
        CharsetDecoder decoder = charset.newDecoder();
        CoderResult result = decoder.decode(bytes, text, true);
        while (result.isError()) {
            for (int i = 0; i < result.length(); i++) text.put((char) (PRIVATE + (bytes.get() & 0xFF)));
            result = decoder.decode(bytes, text, true);
        }
        return Text.of(scratch, text.flip().toString());
    }

    @Override
    public long fromUtf8(Scratch scratch, long text) {
        try {
            ByteBuffer bytes =
                    charset.newEncoder().encode(UTF_8.newDecoder().decode(ByteBuffer.wrap(Text.bytes(text))));
            return Text.of(scratch, Arrays.copyOf(bytes.array(), bytes.limit()));
        } catch (CharacterCodingException e) {
            throw unwritable(text);
        }
    }

    /** A match is within a character if the bytes before it end with the start of one. */
    @Override
    long search(long from, long end, long delimiter) {
        long checked = from;
        for (long at = from; (at = Text.search(at, end, delimiter)) >= 0; at++) {
            ByteBuffer before = ByteBuffer.wrap(Mem.read(checked, (int) (at - checked)));
            charset.newDecoder()
                    .onMalformedInput(CodingErrorAction.IGNORE)
                    .onUnmappableCharacter(CodingErrorAction.IGNORE)
                    .decode(before, CharBuffer.allocate(2 * before.remaining()), false);
            if (!before.hasRemaining()) return at;
            checked += before.position();
        }
        return -1;
    }
}
