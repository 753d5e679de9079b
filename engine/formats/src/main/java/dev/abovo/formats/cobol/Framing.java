package dev.abovo.formats.cobol;

import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import java.nio.charset.Charset;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * What marks off the records of a file, where their own fields do not.
 *
 * @param least the length from which a record is filled with blanks up to {@code most}
 * @param most the length of a fixed record
 * @param countsHeader whether the length in a descriptor word includes the word
 * @param headerBytes the bytes of a file before its first record
 * @param trailerBytes those after its last
 * @param lengthField what {@link Sort#FIELD} goes by
 */
public record Framing(
        Framing.Sort sort,
        int least,
        int most,
        Charset charset,
        boolean countsHeader,
        boolean littleEndian,
        int headerBytes,
        int trailerBytes,
        @Nullable LengthField lengthField) {
    /** What z/OS allows in a block, its descriptor word included. */
    static final int MAX_BLOCK = 32_760;

    static final int HEADER = 4;

    public enum Sort {
        FIXED,
        RDW,
        BDW,
        LINES,
        FIELD
    }

    /** In EBCDIC, that is NL. */
    int lineEnd() {
        return "\n".getBytes(charset)[0] & 0xFF;
    }

    int blank() {
        return " ".getBytes(charset)[0] & 0xFF;
    }

    /** The bytes of the record or block that this descriptor word starts, itself included; -1 if it is none. */
    int length(long address, boolean block) {
        int word = Mem.getInt(address);
        int length = littleEndian ? word >>> 16 : Integer.reverseBytes(word) >>> 16;
        boolean extended = block && !littleEndian && (word & 0x80) != 0;
        if (extended) length = Integer.reverseBytes(word) & Integer.MAX_VALUE;
        length += countsHeader ? 0 : HEADER;
        int spare = littleEndian ? word << 16 : word >>> (block ? 16 : 18);
        return length < HEADER || (!extended && spare != 0) ? -1 : length;
    }

    /** Whether the segment that this descriptor word starts is the middle or the last of a spanned record. */
    boolean continuesRecord(long address) {
        return !littleEndian && (Mem.getByte(address + 2) & 2) != 0;
    }

    /** Whether it is the first or the middle. */
    boolean leavesRecordOpen(long address) {
        return !littleEndian && (Mem.getByte(address + 2) & 1) != 0;
    }

    /** Whether descriptor words lead from one to the next up to the end, or past it if the bytes are {@code cut}. */
    boolean isChain(long start, long end, boolean cut) {
        long at = start;
        int words = 0;
        for (; at + HEADER <= end; words++) {
            int length = length(at, false);
            if (length < 0) return false;
            at += length;
        }
        return cut ? words > 1 : words > 0 && at == end;
    }

    /** Whether the descriptor word that starts a chain is that of a block of records. */
    boolean startsBlock(long start) {
        return isChain(start + HEADER, start + length(start, false), false);
    }

    void putLength(long address, int content) {
        int length = content + (countsHeader ? HEADER : 0);
        Mem.putInt(address, littleEndian ? length << 16 : Integer.reverseBytes(length << 16));
    }

    String advice() {
        return (trailerBytes == 0 ? "" : "its last " + trailerBytes + " bytes are taken for its trailer; ")
                + switch (sort) {
                    case FIXED ->
                        "each record has " + most
                                + " bytes; check that the file is complete, the copybook, and 'framing'";
                    case FIELD -> "check that the file is complete, and check 'length-field' and 'length-extra'";
                    case LINES -> "check 'framing' and 'charset'";
                    case RDW, BDW ->
                        "check that the file is complete and was sent in binary with its descriptor words, and check 'framing', 'rdw-length' and 'rdw-order'";
                };
    }

    JobFailure notAHeader(String file, long offset, long address, String what) {
        return new JobFailure(file + " has " + HexFormat.ofDelimiter(" ").formatHex(Mem.read(address, HEADER))
                + " at offset " + offset + ", which is not the descriptor word of " + what + "; "
                + advice());
    }
}
