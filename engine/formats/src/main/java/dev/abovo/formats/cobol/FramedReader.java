package dev.abovo.formats.cobol;

import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Chunker;
import dev.abovo.formats.InputBytes;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads records that a {@link Framing} marks off. Claiming a piece only hops from one outermost header to the next. */
public final class FramedReader implements BatchReader {
    /** Room for several of the longest records that a descriptor word can start. */
    private static final int SAMPLE_BYTES = 256 << 10;

    private final String name;
    private final Chunker bytes;
    private final Framing framing;
    private final RecordParser parser;
    private final long skip;
    private final int lineEnd;
    private final RecordOffsets offsets = new RecordOffsets();
    private final boolean assumed;
    private long skipped;

    /** {@code assumed} says that the plan names no framing, so the file is checked for signs of another. */
    public FramedReader(InputBytes input, Framing framing, boolean assumed, RecordCodec codec, long skip)
            throws IOException {
        this.assumed = assumed;
        name = input.name();
        bytes = Chunker.of(input);
        this.framing = framing;
        this.skip = skip;
        parser = codec.parser();
        lineEnd = framing.sort() == Framing.Sort.LINES ? lineEnd() : -1;
        bytes.endingIn(lineEnd);
    }

    /** EBCDIC lines end in NL, or in LF if they were converted elsewhere. */
    private int lineEnd() throws IOException {
        Chunk top = bytes.peek(framing.most() + 2);
        int own = framing.lineEnd();
        return own == 0x15 && Text.find(top.address(), top.end(), 0x25) < Text.find(top.address(), top.end(), own)
                ? 0x25
                : own;
    }

    @Override
    public long begin() throws IOException {
        if (assumed) refuseDescriptorWords();
        skipped = bytes.skipLines(skip);
        return skipped;
    }

    private void refuseDescriptorWords() throws IOException {
        Chunk top = bytes.peek(Framing.HEADER);
        if (top.length() < Framing.HEADER || framing.length(top.address(), false) < 0) return;
        top = bytes.peek(SAMPLE_BYTES);
        if (!framing.isChain(top.address(), top.end(), top.length() >= SAMPLE_BYTES)) return;
        throw new JobFailure(name + " starts with a chain of descriptor words; say 'framing: "
                + (framing.startsBlock(top.address()) ? "bdw" : "rdw")
                + "', or 'framing: fixed' if those bytes are data");
    }

    private long boundary(long start, long wanted, long end) {
        if (framing.sort() == Framing.Sort.LINES) return Chunker.afterLine(start, wanted, end, lineEnd);
        if (framing.sort() == Framing.Sort.FIXED)
            return start
                    + Math.min(Math.ceilDiv(wanted - start, framing.most()), (end - start) / framing.most())
                            * framing.most();
        boolean blocks = framing.sort() == Framing.Sort.BDW;
        long at = start;
        while (at < wanted && at + Framing.HEADER <= end) {
            int length = framing.length(at, blocks);
            if (length < 0 && at == start)
                throw framing.notAHeader(name, bytes.position(), at, blocks ? "a block" : "a record");
            if (length < 0 || at + length > end) break;
            at += length;
        }
        return at;
    }

    @Override
    public @Nullable Piece next(Scratch scratch, int wanted) throws IOException {
        long offset = bytes.position();
        Chunk chunk = bytes.next(scratch, wanted, this::boundary, framing.advice());
        if (chunk == null) return null;
        if (framing.sort() == Framing.Sort.FIXED && framing.least() == framing.most())
            return firstOrigin -> parser.parse(scratch, chunk, firstOrigin);
        Consumer<int[]> starts = framing.sort() == Framing.Sort.FIXED ? _ -> {} : offsets.add(offset);
        return firstOrigin -> {
            int room = framing.sort() == Framing.Sort.LINES
                    ? chunk.length()
                    : chunk.length() / (framing.sort() == Framing.Sort.FIXED ? framing.most() : Framing.HEADER);
            long records = scratch.column(room);
            int count = find(scratch, chunk, offset, records);
            scratch.giveBack(records + 8L * room, records + 8L * count);
            int[] found = new int[count];
            for (int i = 0; i < count; i++)
                found[i] = (int) (Text.address(Mem.word(records, i)) - chunk.address())
                        - (lineEnd < 0 ? Framing.HEADER : 0);
            starts.accept(found);
            for (int i = 0; i < count; i++) Mem.setWord(records, i, filled(scratch, Mem.word(records, i)));
            RecordParser.Parsed parsed = parser.parseFramed(scratch, records, count, firstOrigin);
            if (framing.sort() == Framing.Sort.RDW
                    && offset == 0
                    && parsed.batch().size() == 0
                    && framing.startsBlock(chunk.address()))
                throw new JobFailure(name + " starts with a block of records; say 'framing: bdw'");
            return parsed;
        };
    }

    private int find(Scratch scratch, Chunk chunk, long offset, long records) {
        int count = 0;
        long blockEnd = framing.sort() == Framing.Sort.BDW ? chunk.address() : chunk.end();
        for (long at = chunk.address(); at < chunk.end(); ) {
            if (framing.sort() == Framing.Sort.FIXED) {
                Mem.setWord(records, count++, Text.of(scratch, at, framing.most()));
                at += framing.most();
            } else if (framing.sort() == Framing.Sort.LINES) {
                long end = Text.find(at, chunk.end(), lineEnd);
                Mem.setWord(
                        records,
                        count++,
                        Text.of(scratch, at, end - at - (end > at && Mem.getByte(end - 1) == '\r' ? 1 : 0)));
                at = end + 1;
            } else if (at == blockEnd) {
                blockEnd += framing.length(at, true);
                at += Framing.HEADER;
            } else {
                int length = at + Framing.HEADER <= blockEnd ? framing.length(at, false) : -1;
                if (length < 0 || at + length > blockEnd)
                    throw framing.notAHeader(name, offset + at - chunk.address(), at, "a record within its block");
                Mem.setWord(records, count++, Text.of(scratch, at + Framing.HEADER, length - Framing.HEADER));
                at += length;
            }
        }
        return count;
    }

    private long filled(Scratch scratch, long record) {
        int length = Text.length(record);
        if (framing.sort() == Framing.Sort.FIXED || length >= framing.most() || length < framing.least()) return record;
        long copy = scratch.allocate(framing.most());
        Mem.copy(Text.address(record), copy, length);
        Mem.fill(copy + length, framing.most() - length, framing.blank());
        return Text.of(scratch, copy, framing.most());
    }

    @Override
    public LongFunction<String> places() {
        RecordOffsets known = offsets;
        long lines = skipped;
        int width = framing.most();
        return framing.sort() == Framing.Sort.FIXED
                ? record -> " (offset " + (record - 1) * width + ")"
                : record -> known.describe(record - lines);
    }

    @Override
    public long position() {
        return bytes.position();
    }

    @Override
    public void close() {
        bytes.close();
    }
}
