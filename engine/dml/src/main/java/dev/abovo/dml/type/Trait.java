package dev.abovo.dml.type;

/** A detail of how a type is stored. */
public enum Trait {
    /** The decimal point is not written. */
    IMPLIED_POINT,
    ZEROFILL,
    SIGN_RESERVED,
    SIGN_EXPLICIT,
    UNSIGNED,
    BIG_ENDIAN,
    /** The width counts UTF-8 characters, not bytes. */
    CHARACTERS,
    /** The bytes are not text. */
    VOID
}
