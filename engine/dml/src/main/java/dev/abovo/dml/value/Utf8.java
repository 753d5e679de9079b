package dev.abovo.dml.value;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;

/** Counts characters in UTF-8. A stray continuation byte belongs to the character before it. */
public final class Utf8 {
    private Utf8() {}

    private static boolean continues(long address) {
        return (Mem.getByte(address) & 0xC0) == 0x80;
    }

    public static int length(long address, int bytes) {
        int continuations = 0;
        for (int at = 0; at < bytes; at += 8) {
            long word = Text.head(address + at, Math.min(8, bytes - at));
            continuations += Long.bitCount(word & ~(word << 1) & Text.HIGH_BITS);
        }
        return bytes - continuations;
    }

    /** The bytes that the first {@code characters} take, or all of them. */
    public static int offset(long address, int bytes, long characters) {
        if (characters <= 0) return 0;
        if (characters >= bytes) return bytes;
        if (Text.isAscii(address, (int) characters + 1)) return (int) characters;
        long left = characters;
        for (int at = 0; at < bytes; at++) {
            if (!continues(address + at) && left-- == 0) return at;
        }
        return bytes;
    }

    /** The nearest place at or before {@code at} where a cut splits no character. */
    static int boundary(long address, int at) {
        int cut = at;
        while (cut > 0 && at - cut < 3 && continues(address + cut)) cut--;
        return cut == at || (Mem.getByte(address + cut) & 0xC0) == 0xC0 ? cut : at;
    }

    /** The character that these bytes, two or more, encode; or -1 if they are not UTF-8. */
    static int character(long address, int size) {
        int lead = Mem.getUnsignedByte(address);
        if (size < 2 || size > 4 || size != Integer.numberOfLeadingZeros(~lead << 24)) return -1;
        int character = lead & 0x7F >> size;
        for (int i = 1; i < size; i++) character = character << 6 | (Mem.getByte(address + i) & 0x3F);
        return character < 0x80 || character > Character.MAX_CODE_POINT ? -1 : character;
    }

    /** Writes a character, and returns the address after it. */
    static long put(long address, int character) {
        if (character < 0x80) {
            Mem.putByte(address, character);
            return address + 1;
        }
        int size = character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
        Mem.putByte(address, 0xF00 >> size | character >> 6 * (size - 1));
        for (int i = 1; i < size; i++) Mem.putByte(address + i, 0x80 | (character >> 6 * (size - 1 - i) & 0x3F));
        return address + size;
    }

    /** The address after the character that starts here. */
    static long next(long address, long end) {
        long at = address + 1;
        while (at < end && continues(at)) at++;
        return at;
    }
}
