package dev.abovo.dml.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** A constant as written. A string's text holds its bytes, one per char. */
public record Literal(Kind kind, String text) {
    public byte[] bytes() {
        return text.getBytes(ISO_8859_1);
    }

    @Override
    public String toString() {
        return kind == Kind.STRING ? Quoting.quote(bytes()) : text;
    }
}
