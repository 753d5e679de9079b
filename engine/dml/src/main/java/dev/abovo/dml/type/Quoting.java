package dev.abovo.dml.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.Arrays;
import java.util.HexFormat;

/** Shows data in a message: quoted, on one line, and cut short. */
public final class Quoting {
    private static final int MAX_BYTES = 200;

    private Quoting() {}

    public static String quote(long text) {
        return text == Word.NULL
                ? "NULL"
                : quote(Mem.read(Text.address(text), Math.min(MAX_BYTES + 1, Text.length(text))));
    }

    public static String quote(byte[] bytes) {
        return bytes.length > MAX_BYTES ? whole(Arrays.copyOf(bytes, MAX_BYTES)) + "..." : whole(bytes);
    }

    /** As {@link #quote}, but not cut short. */
    public static String whole(byte[] shown) {
        String decoded = new String(shown, UTF_8);
        boolean isText = decoded.indexOf(0xFFFD) < 0;
        StringBuilder quoted = new StringBuilder("\"");
        for (char c : (isText ? decoded : new String(shown, ISO_8859_1)).toCharArray()) {
            switch (c) {
                case '\n' -> quoted.append("\\n");
                case '\r' -> quoted.append("\\r");
                case '\t' -> quoted.append("\\t");
                case '"', '\\' -> quoted.append('\\').append(c);
                default ->
                    quoted.append(
                            Character.isISOControl(c) || (c > 126 && !isText)
                                    ? "\\x" + HexFormat.of().toHexDigits((byte) c)
                                    : String.valueOf(c));
            }
        }
        return quoted.append('"').toString();
    }
}
