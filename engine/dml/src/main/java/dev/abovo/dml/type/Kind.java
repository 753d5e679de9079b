package dev.abovo.dml.type;

import dev.abovo.memory.Word;
import java.util.Locale;

/** What a value is, whatever its storage. */
public enum Kind {
    STRING(Word.TEXT),
    DECIMAL(Word.NUMBER),
    INTEGER(Word.NUMBER),
    REAL(Word.PLAIN),
    /** Days since 1900-01-01. */
    DATE(Word.NUMBER),
    /** Microseconds since 1900-01-01. */
    DATETIME(Word.NUMBER),
    /** Items of one type, held as {@code Nested} says. */
    VECTOR(Word.TEXT),
    /** The fields of a subrecord or union, held likewise. */
    RECORD(Word.TEXT),
    /** The kind of the literal NULL, which suits any other. */
    NULL(Word.PLAIN);

    private final Word word;

    Kind(Word word) {
        this.word = word;
    }

    public Word word() {
        return word;
    }

    public boolean isExact() {
        return this == DECIMAL || this == INTEGER;
    }

    public boolean isNumeric() {
        return isExact() || this == REAL;
    }

    public boolean isNested() {
        return this == VECTOR || this == RECORD;
    }

    public boolean isTemporal() {
        return this == DATE || this == DATETIME;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
