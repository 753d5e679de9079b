package dev.abovo.formats.parquet;

import dev.abovo.formats.columnar.Damage;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/** The unread bytes of a page, and the encodings of the format's Encodings.md. Each decodes to a column of raw words. */
@SuppressWarnings("NullAway") // Thrift calls every member nullable, the required ones too.
final class PageBytes {
    private final Scratch memory;
    private final long end;
    private long at;

    PageBytes(Scratch memory, long address, long length) {
        this.memory = memory;
        at = address;
        end = address + length;
    }

    private long take(long bytes) {
        Damage.unless(bytes >= 0 && bytes <= end - at, "a page ends too soon");
        at += bytes;
        return at - bytes;
    }

    /** The bytes that follow their length. */
    PageBytes prefixed() {
        int length = Mem.getInt(take(4));
        return new PageBytes(memory, take(length), length);
    }

    private long varint() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            int next = Mem.getByte(take(1));
            value |= (next & 0x7FL) << shift;
            if (next >= 0) return value;
        }
    }

    private long zigzag() {
        long value = varint();
        return value >>> 1 ^ -(value & 1);
    }

    /** Whether the levels are one run of the highest, as they are where nothing is NULL. */
    boolean isAll(int level, int count) {
        long start = at;
        long header = at < end ? varint() : 1;
        boolean all = (header & 1) == 0 && header >>> 1 >= count && at < end && Mem.getUnsignedByte(at) == level;
        at = start;
        return all;
    }

    /** Runs and bit-packed groups of numbers of up to 32 bits. */
    long hybrid(int bits, int count) {
        Damage.unless(bits >= 0 && bits <= 32, "a page has numbers of " + bits + " bits");
        long words = memory.column(count);
        for (int done = 0; done < count; ) {
            long header = varint();
            Damage.unless(header > 1 && header >>> 34 == 0, "a page has an empty run");
            int run = (int) Math.min(count - done, (header & 1) == 0 ? header >>> 1 : 8 * (header >>> 1));
            if ((header & 1) == 0) {
                long value = Text.head(take((bits + 7) / 8), (bits + 7) / 8);
                for (int i = 0; i < run; i++) Mem.setWord(words, done + i, value);
            } else {
                unpack(take(((long) run * bits + 7) / 8), bits, run, words + 8L * done);
            }
            done += run;
        }
        return words;
    }

    private static void unpack(long from, int bits, int count, long words) {
        long mask = bits == 0 ? 0 : -1L >>> (64 - bits);
        long bit = 0;
        for (int i = 0; i < count; i++, bit += bits) {
            long word = Mem.getLong(from + (bit >>> 3)) >>> (bit & 7);
            if (bits > 56) word |= Mem.getLong(from + (bit >>> 3) + 8) << 1 << (63 - (bit & 7));
            Mem.setWord(words, i, word & mask);
        }
    }

    long indexes(int count) {
        return count == 0 ? memory.column(0) : hybrid(Mem.getByte(take(1)), count);
    }

    /** The raw values of any encoding but the dictionary's. */
    long values(Encoding encoding, SchemaElement element, int count) {
        Type type = element.getType();
        boolean bytes = type == Type.BYTE_ARRAY || type == Type.FIXED_LEN_BYTE_ARRAY;
        if (count == 0) return memory.column(0);
        if (encoding == Encoding.PLAIN || encoding == Encoding.PLAIN_DICTIONARY) return plain(element, count);
        if (encoding == Encoding.RLE && type == Type.BOOLEAN) return prefixed().hybrid(1, count);
        if (encoding == Encoding.DELTA_BINARY_PACKED && (type == Type.INT32 || type == Type.INT64))
            return deltas(count, type == Type.INT32);
        if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && bytes) return lengthsFirst(count);
        if (encoding == Encoding.DELTA_BYTE_ARRAY && bytes) return suffixes(count);
        Damage.unless(
                encoding == Encoding.BYTE_STREAM_SPLIT && width(element) > 0,
                "Abovo does not read the encoding " + encoding + " of " + type);
        int width = width(element);
        long streams = take((long) width * count);
        long joined = memory.allocate((long) width * count);
        for (long i = 0; i < (long) width * count; i++)
            Mem.putByte(joined + i, Mem.getByte(streams + i % width * count + i / width));
        return new PageBytes(memory, joined, (long) width * count).plain(element, count);
    }

    private static int width(SchemaElement element) {
        return switch (element.getType()) {
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> element.getType_length();
            case BOOLEAN, BYTE_ARRAY -> 0;
        };
    }

    private long plain(SchemaElement element, int count) {
        int width = width(element);
        long from = take(element.getType() == Type.BOOLEAN ? (count + 7L) / 8 : (long) width * count);
        long words = memory.column(count);
        switch (element.getType()) {
            case BOOLEAN -> unpack(from, 1, count, words);
            case INT64, DOUBLE -> Mem.copy(from, words, 8L * count);
            case INT32, FLOAT -> widen(from, count, words);
            case INT96, FIXED_LEN_BYTE_ARRAY -> slices(from, width, count, words);
            case BYTE_ARRAY -> texts(count, words);
        }
        return words;
    }

    private static void widen(long from, int count, long words) {
        for (int i = 0; i < count; i++) Mem.setWord(words, i, Mem.getInt(from + 4L * i));
    }

    private void slices(long from, int width, int count, long words) {
        for (int i = 0; i < count; i++) Mem.setWord(words, i, Text.of(memory, from + (long) width * i, width));
    }

    private void texts(int count, long words) {
        for (int i = 0; i < count; i++) {
            long length = Mem.getInt(at) & 0xFFFFFFFFL;
            Mem.setWord(words, i, Text.of(memory, take(4 + length) + 4, length));
        }
    }

    private long deltas(int count, boolean ints) {
        long blockValues = varint();
        long parts = varint();
        Damage.unless(
                parts > 0 && blockValues >= parts && blockValues < 1 << 24 && varint() == count,
                "a page of deltas has a bad header");
        int partValues = (int) (blockValues / parts);
        long words = memory.column(count);
        long value = zigzag();
        Mem.setWord(words, 0, ints ? (int) value : value);
        for (int done = 1; done < count; ) {
            long least = zigzag();
            long widths = take(parts);
            for (int part = 0; part < parts && done < count; part++) {
                int bits = Mem.getUnsignedByte(widths + part);
                Damage.unless(bits <= 64, "a page has deltas of " + bits + " bits");
                int run = Math.min(partValues, count - done);
                unpack(take((long) partValues * bits / 8), bits, run, words + 8L * done);
                for (int last = done + run; done < last; done++) {
                    value += least + Mem.word(words, done);
                    Mem.setWord(words, done, ints ? (int) value : value);
                }
            }
        }
        return words;
    }

    private long lengthsFirst(int count) {
        long words = deltas(count, true);
        for (int i = 0; i < count; i++)
            Mem.setWord(words, i, Text.of(memory, take(Mem.word(words, i)), Mem.word(words, i)));
        return words;
    }

    private long suffixes(int count) {
        long prefixes = deltas(count, true);
        long words = lengthsFirst(count);
        for (int i = 0; i < count; i++) {
            long shared = Mem.word(prefixes, i);
            if (shared == 0) continue;
            Damage.unless(
                    i > 0 && shared > 0 && shared <= Text.length(Mem.word(words, i - 1)),
                    "a string shares more than the one before it has");
            long suffix = Mem.word(words, i);
            long whole = memory.allocate(shared + Text.length(suffix));
            Mem.copy(Text.address(Mem.word(words, i - 1)), whole, shared);
            Mem.copy(Text.address(suffix), whole + shared, Text.length(suffix));
            Mem.setWord(words, i, Text.of(memory, whole, shared + Text.length(suffix)));
        }
        return words;
    }
}
