package dev.abovo.formats.cobol;

import static java.util.Objects.requireNonNull;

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
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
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

    /** The bytes of the current block that follow the last piece. */
    private int blockLeft;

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
        int margins = framing.headerBytes() + framing.trailerBytes();
        if (margins > 0 && bytes.peek(margins).length() < margins)
            throw new JobFailure(
                    name
                            + " is shorter than its header and trailer; check that it is complete, and check 'header-bytes' and 'trailer-bytes'");
        bytes.advance(framing.headerBytes());
        if (assumed) refuseDescriptorWords();
        if (lineEnd == '\n') refuseCarriageReturns();
        skipped = bytes.skipLines(skip);
        return skipped;
    }

    private void refuseDescriptorWords() throws IOException {
        Chunk top = bytes.peek(Framing.HEADER);
        if (top.length() < Framing.HEADER || framing.length(top.address(), false) < 0) return;
        top = bytes.peek(SAMPLE_BYTES);
        if (!framing.isChain(top.address(), top.end() - framing.trailerBytes(), top.length() >= SAMPLE_BYTES)) return;
        throw new JobFailure(name + " starts with a chain of descriptor words; say 'framing: "
                + (framing.startsBlock(top.address()) ? "bdw" : "rdw")
                + "', or 'framing: fixed' if those bytes are data");
    }

    private void refuseCarriageReturns() throws IOException {
        Chunk top = bytes.peek(SAMPLE_BYTES);
        long last = top.end() - 1;
        if (framing.most() > 0
                && top.length() > framing.most() + 2
                && Text.find(top.address(), last, '\n') == last
                && Text.find(top.address(), last - 1, '\r') < last - 1)
            throw new JobFailure(name + " ends its lines with CR alone; save it with LF or CRLF");
    }

    private long boundary(Scratch scratch, long start, long wanted, long atHand) {
        // Until more bytes follow them, the last ones may be the trailer.
        long end = Math.max(start, atHand - framing.trailerBytes());
        long goal = Math.max(wanted, start + 1);
        return switch (framing.sort()) {
            case LINES -> Chunker.afterLine(start, wanted, end, lineEnd);
            case FIXED ->
                start
                        + Math.min(Math.ceilDiv(goal - start, framing.most()), (end - start) / framing.most())
                                * framing.most();
            case FIELD -> afterCounted(scratch, start, goal, end);
            case RDW, BDW -> {
                long found = afterSegments(start, goal, end, true);
                yield found > start ? found : afterSegments(start, goal, end, false);
            }
        };
    }

    private long afterCounted(Scratch scratch, long start, long wanted, long end) {
        LengthField field = requireNonNull(framing.lengthField());
        long at = start;
        while (at < wanted && at + field.reach() <= end) {
            int length = field.length(scratch, at);
            if (length < 0 && at == start)
                throw new JobFailure(
                        name + " has x'" + HexFormat.of().formatHex(Mem.read(at + field.offset(), field.width()))
                                + "' in " + field.name() + " of the record at offset " + bytes.position()
                                + ", which is not its length; " + framing.advice());
            if (length < 0 || at + length > end) break;
            at += length;
        }
        return at;
    }

    /** A bad descriptor word is reported once it stands first, so that the records before it have their turn. */
    private long afterSegments(long start, long wanted, long end, boolean hurry) {
        Segments segments = new Segments(framing, name, start, bytes.position(), blockLeft);
        if (hurry) segments.passBlocks(wanted, end);
        long whole = start;
        try {
            while (whole < wanted && segments.next(end)) {
                // After a hurry, only the next segment shows whether the block before it ended a record.
                if (segments.isWithinRecord() || (hurry && segments.isBlock())) continue;
                whole = segments.end();
                blockLeft = segments.blockLeft();
            }
        } catch (JobFailure failure) {
            if (whole == start && !hurry) throw failure;
        }
        return whole;
    }

    @Override
    public @Nullable Piece next(Scratch scratch, int wanted) throws IOException {
        int trailer = framing.trailerBytes();
        if (trailer > 0 && bytes.peek(trailer + 1).length() == trailer) bytes.advance(trailer);
        long offset = bytes.position();
        int left = blockLeft;
        Chunk chunk = bytes.next(
                scratch, wanted, (start, goal, end) -> boundary(scratch, start, goal, end), framing.advice());
        if (chunk == null && left > 0)
            throw new JobFailure(name + " lacks the last " + left + " bytes of a block, at offset " + offset + "; "
                    + framing.advice());
        if (chunk == null) return null;
        if (framing.sort() == Framing.Sort.FIXED && framing.least() == framing.most())
            return firstOrigin -> parser.parse(scratch, chunk, firstOrigin);
        Consumer<int[]> starts = framing.sort() == Framing.Sort.FIXED ? _ -> {} : offsets.add(offset);
        return firstOrigin -> {
            Found found = new Found(scratch, chunk);
            switch (framing.sort()) {
                case FIXED, FIELD -> found.counted();
                case LINES -> found.lines();
                case RDW, BDW -> found.described(new Segments(framing, name, chunk.address(), offset, left));
            }
            starts.accept(Arrays.copyOf(found.starts, found.count));
            RecordParser.Parsed parsed = parser.parseFramed(scratch, found.column(), found.count, firstOrigin);
            if (framing.sort() == Framing.Sort.RDW
                    && offset == framing.headerBytes()
                    && parsed.batch().size() == 0
                    && framing.startsBlock(chunk.address()))
                throw new JobFailure(name + " starts with a block of records; say 'framing: bdw'");
            return framing.sort() == Framing.Sort.LINES ? withoutEmptyLines(parsed) : parsed;
        };
    }

    private static RecordParser.Parsed withoutEmptyLines(RecordParser.Parsed parsed) {
        List<RecordParser.BadRecord> bad = parsed.bad().stream()
                .filter(line -> Text.length(line.text()) > 0)
                .toList();
        return new RecordParser.Parsed(parsed.batch(), parsed.indexes(), bad, parsed.count());
    }

    /** The records of one piece, and where in it each starts. */
    private final class Found {
        private final Scratch scratch;
        private final Chunk chunk;
        private long[] records = new long[256];
        private int[] starts = new int[256];
        private int count;

        Found(Scratch scratch, Chunk chunk) {
            this.scratch = scratch;
            this.chunk = chunk;
        }

        void counted() {
            LengthField field = framing.lengthField();
            for (long at = chunk.address(); at < chunk.end(); ) {
                int length = field == null ? framing.most() : field.length(scratch, at);
                add(at, Text.of(scratch, at, length));
                at += length;
            }
        }

        void lines() {
            int blank = framing.blank();
            for (long at = chunk.address(), next; at < chunk.end(); at = next) {
                long end = Text.find(at, chunk.end(), lineEnd);
                next = end + 1;
                if (end > at && Mem.getByte(end - 1) == '\r') end--;
                while (framing.most() > 0 && end - at > framing.most() && Mem.getUnsignedByte(end - 1) == blank) end--;
                add(at, Text.of(scratch, at, end - at));
            }
        }

        void described(Segments segments) {
            while (segments.next(chunk.end())) {
                long start = segments.start();
                if (segments.isBlock()) continue;
                add(
                        start - Framing.HEADER,
                        segments.isWithinRecord() ? joined(segments) : Text.of(scratch, start, segments.end() - start));
            }
        }

        private long joined(Segments segments) {
            ByteArrayOutputStream record = new ByteArrayOutputStream();
            do {
                record.writeBytes(Mem.read(segments.start(), (int) (segments.end() - segments.start())));
            } while (segments.isWithinRecord() && segments.next(chunk.end()));
            return Text.of(scratch, record.toByteArray());
        }

        private void add(long start, long record) {
            if (count == starts.length) {
                starts = Arrays.copyOf(starts, 2 * count);
                records = Arrays.copyOf(records, 2 * count);
            }
            starts[count] = (int) (start - chunk.address());
            records[count++] = filled(record);
        }

        private long filled(long record) {
            int length = Text.length(record);
            if (length >= framing.most() || length < framing.least()) return record;
            long copy = scratch.allocate(framing.most());
            Mem.copy(Text.address(record), copy, length);
            Mem.fill(copy + length, framing.most() - length, framing.blank());
            return Text.of(scratch, copy, framing.most());
        }

        long column() {
            long column = scratch.column(count);
            for (int row = 0; row < count; row++) Mem.setWord(column, row, records[row]);
            return column;
        }
    }

    @Override
    public LongFunction<String> places() {
        RecordOffsets known = offsets;
        long lines = skipped;
        int width = framing.most();
        int header = framing.headerBytes();
        return framing.sort() == Framing.Sort.FIXED
                ? record -> " (offset " + (header + (record - 1) * width) + ")"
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
