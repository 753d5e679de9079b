package dev.abovo.formats.cobol;

import dev.abovo.memory.JobFailure;

/** Walks the descriptor words of variable records. A record is one segment, or several if it is spanned. */
final class Segments {
    private final Framing framing;
    private final String file;

    /** Added to an address, this gives its offset in the file. */
    private final long shift;

    private long start;
    private long end;
    private long blockEnd;
    private boolean withinRecord;
    private boolean isBlock;

    /** Starts between two records, at an offset of the file from which its block has {@code blockLeft} bytes more. */
    Segments(Framing framing, String file, long address, long offset, int blockLeft) {
        this.framing = framing;
        this.file = file;
        shift = offset - address;
        end = address;
        blockEnd = framing.sort() == Framing.Sort.BDW ? address + blockLeft : Long.MAX_VALUE;
    }

    /** Passes over whole blocks up to {@code wanted}, without a look at their records. */
    void passBlocks(long wanted, long limit) {
        for (long at = blockEnd; at < wanted && at <= limit - 2 * Framing.HEADER; ) {
            int length = framing.length(at, true);
            if (length < 0 || at + length > limit) return;
            if (length > Framing.HEADER) {
                end = blockEnd = at;
                withinRecord = framing.continuesRecord(at + Framing.HEADER);
            }
            at += length;
        }
    }

    /** Goes on by one descriptor word, unless it or its segment does not lie wholly before the limit. */
    boolean next(long limit) {
        if (end + Framing.HEADER > limit) return false;
        boolean block = end == blockEnd;
        int length = framing.length(end, block);
        if (length < 0 || (!block && end + length > blockEnd))
            throw framing.notAHeader(
                    file,
                    end + shift,
                    end,
                    block ? "a block" : framing.sort() == Framing.Sort.BDW ? "a record within its block" : "a record");
        if (!block && end + length > limit) return false;
        if (block) {
            blockEnd = end + length;
        } else if (framing.continuesRecord(end) != withinRecord) {
            throw new JobFailure(file + " lacks the " + (withinRecord ? "end" : "start")
                    + " of a spanned record before offset " + (end + shift) + "; " + framing.advice());
        } else {
            withinRecord = framing.leavesRecordOpen(end);
        }
        start = end + Framing.HEADER;
        end = block ? start : end + length;
        isBlock = block;
        return true;
    }

    /** Whether the last word was that of a block, which has no content of its own. */
    boolean isBlock() {
        return isBlock;
    }

    boolean isWithinRecord() {
        return withinRecord;
    }

    /** Where the content of the segment starts. */
    long start() {
        return start;
    }

    long end() {
        return end;
    }

    int blockLeft() {
        return framing.sort() == Framing.Sort.BDW ? (int) (blockEnd - end) : 0;
    }
}
