package dev.abovo.dml.syntax;

import dev.abovo.dml.source.Position;

/** A word of DML. A string's text holds its bytes, one per char. */
record Token(Sort sort, String text, Position position) {
    enum Sort {
        NAME,
        NUMBER,
        STRING,
        SYMBOL,
        END
    }

    boolean is(String word) {
        return sort != Sort.STRING && text.equals(word);
    }

    @Override
    public String toString() {
        return sort == Sort.END ? "the end of the text" : sort == Sort.STRING ? "a string" : "'" + text + "'";
    }
}
