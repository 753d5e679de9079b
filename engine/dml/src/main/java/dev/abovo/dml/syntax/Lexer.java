package dev.abovo.dml.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.type.Quoting;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;

/** Cuts DML text into tokens. */
final class Lexer {
    private static final List<String> PAIRS = List.of("::", "==", "!=", "<=", ">=", "<<", ">>", "&&", "||");
    private static final String SINGLES = "()[]{};,.:=<>+-*/%!~&|^?";
    private static final String CURLY_QUOTES = "‘’“”„";

    private final SourceText source;
    private final String text;
    private int at;
    private int line;
    private int lineStart;
    private int counted;

    private Lexer(SourceText source) {
        this.source = source;
        text = source.text();
    }

    static List<Token> tokens(SourceText source) {
        Lexer lexer = new Lexer(source);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(lexer.next());
        } while (tokens.getLast().sort() != Token.Sort.END);
        return tokens;
    }

    private Position position() {
        for (; counted < at; counted++) {
            if (text.charAt(counted) == '\n') {
                line++;
                lineStart = counted + 1;
            }
        }
        Position start = source.start();
        return new Position(
                start.file(), start.line() + line, at - lineStart + (line == 0 ? start.column() : source.indent() + 1));
    }

    private char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
    }

    private Token next() {
        skipBlanksAndComments();
        Position position = position();
        if (at == text.length()) return new Token(Token.Sort.END, "", position);
        char c = peek(0);
        int start = at;
        if (c == '"' || c == '\'' || ((c == 'U' || c == 'E') && (peek(1) == '"' || peek(1) == '\'')))
            return new Token(Token.Sort.STRING, string(position), position);
        if (isDigit(c)) {
            skipNumber();
            return new Token(Token.Sort.NUMBER, text.substring(start, at), position);
        }
        if (Character.isLetter(c) || c == '_') {
            while (Character.isLetterOrDigit(peek(0)) || peek(0) == '_' || peek(0) == '#') at++;
            return new Token(Token.Sort.NAME, text.substring(start, at), position);
        }
        if (CURLY_QUOTES.indexOf(c) >= 0)
            throw position.error("a curly quote, as pasted from a document; retype it as a straight one");
        if (c == '$') throw position.error("unexpected character \"$\"; a parameter is written ${NAME}, with braces");
        if (SINGLES.indexOf(c) < 0)
            throw position.error(
                    "unexpected character " + Quoting.quote(String.valueOf(c).getBytes(UTF_8)));
        at += PAIRS.contains("" + c + peek(1)) ? 2 : 1;
        return new Token(Token.Sort.SYMBOL, text.substring(start, at), position);
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private void skipBlanksAndComments() {
        while (at < text.length()) {
            if (Character.isWhitespace(peek(0)) || Character.isSpaceChar(peek(0)) || peek(0) == 0xFEFF) {
                at++;
            } else if (text.startsWith("//", at)) {
                while (at < text.length() && peek(0) != '\n' && peek(0) != '\r') at++;
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) throw position().error("this comment has no closing */");
                at = end + 2;
            } else {
                return;
            }
        }
    }

    private void skipNumber() {
        if (peek(0) == '0' && (peek(1) == 'x' || peek(1) == 'X') && HexFormat.isHexDigit(peek(2))) {
            at += 2;
            while (HexFormat.isHexDigit(peek(0))) at++;
            return;
        }
        while (isDigit(peek(0))) at++;
        if (peek(0) == '.' && isDigit(peek(1))) {
            at++;
            while (isDigit(peek(0))) at++;
        }
        int sign = peek(1) == '+' || peek(1) == '-' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + sign))) {
            at += 1 + sign;
            while (isDigit(peek(0))) at++;
        }
    }

    private String string(Position position) {
        if (Character.isLetter(peek(0))) at++;
        char quote = text.charAt(at++);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        while (peek(0) != quote) {
            if (at >= text.length()) throw position.error("this string has no closing quote");
            int c = text.codePointAt(at);
            at += Character.charCount(c);
            int escaped = c == '\\' ? escape() : -1;
            if (escaped >= 0) {
                bytes.write(escaped);
            } else {
                bytes.writeBytes(Character.toString(c).getBytes(UTF_8));
            }
        }
        at++;
        return bytes.toString(ISO_8859_1);
    }

    /** The byte that follows a backslash, or -1 if that is no escape and the backslash stands for itself. */
    private int escape() {
        int simple = "nrtabfv\\'\"".indexOf(peek(0));
        if (simple >= 0) {
            at++;
            return "\n\r\t\7\b\f\13\\'\"".charAt(simple);
        }
        int radix = peek(0) == 'x' && HexFormat.isHexDigit(peek(1)) ? 16 : 8;
        if (radix == 16) at++;
        int value = -1;
        for (int left = radix == 16 ? 2 : 3;
                left > 0 && peek(0) < 128 && Character.digit(peek(0), radix) >= 0;
                left--) {
            value = Math.max(value, 0) * radix + Character.digit(text.charAt(at++), radix);
        }
        return value;
    }
}
