package dev.abovo.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import org.apache.commons.io.input.ReaderInputStream;

/** Checks UTF-8, and converts other text to it. */
public final class TextCharsets {
    private TextCharsets() {}

    static ReadableByteChannel toUtf8(ReadableByteChannel channel, Charset charset) throws IOException {
        return Channels.newChannel(ReaderInputStream.builder()
                .setReader(new InputStreamReader(Channels.newInputStream(channel), charset.newDecoder()) {
                    @Override
                    public int read(char[] into, int offset, int length) throws IOException {
                        try {
                            return super.read(into, offset, length);
                        } catch (CharacterCodingException e) {
                            throw new IOException("it is not " + charset + " text; correct 'charset'", e);
                        }
                    }
                })
                .setCharset(UTF_8)
                .get());
    }

    /** Whether the bytes are well-formed UTF-8, by table 3-7 of the Unicode standard. */
    public static boolean isUtf8(long address, int length) {
        if (Text.isAscii(address, length)) return true;
        for (long at = address, end = address + length; at < end; ) {
            if ((Mem.getLong(at) & Text.HIGH_BITS) == 0) {
                at += 8;
                continue;
            }
            int first = Mem.getUnsignedByte(at++);
            if (first < 0x80) continue;
            int more = first < 0xE0 ? 1 : first < 0xF0 ? 2 : 3;
            if (first < 0xC2 || first > 0xF4 || at + more > end) return false;
            int second = Mem.getUnsignedByte(at);
            if (second < (first == 0xE0 ? 0xA0 : first == 0xF0 ? 0x90 : 0x80)
                    || second > (first == 0xED ? 0x9F : first == 0xF4 ? 0x8F : 0xBF)) return false;
            for (int i = 0; i < more; i++) {
                if ((Mem.getByte(at++) & 0xC0) != 0x80) return false;
            }
        }
        return true;
    }

    public static boolean isUtf8(long text) {
        return isUtf8(Text.address(text), Text.length(text));
    }
}
