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
    VOID,
    /** Two digits to a byte, and then a sign nibble. */
    PACKED,
    /** Packed, with no sign nibble. */
    STRIPPED,
    /** A digit to a byte, with the sign punched over the last. */
    ZONED,
    SIGN_LEADING,
    SIGN_SEPARATE,
    /** A negative ASCII overpunch is {@code p} to {@code y}, and a positive one is the digit itself. */
    ASCII_SIGN,
    /** A decimal stored as a binary integer. */
    BINARY,
    /** Hexadecimal floating point. */
    IBM,
    /** A vector whose items may be NULL. */
    NULL_ITEMS
}
