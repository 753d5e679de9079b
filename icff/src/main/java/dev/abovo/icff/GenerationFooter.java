package dev.abovo.icff;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.Mem;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** The end of a generation, which says where everything in it is. docs/icff-format.md gives the bytes. */
record GenerationFooter(long start, Vintage vintage, IcffSchema schema, List<Section> sections) {
    static final int VERSION = 1;
    static final long HEAD_MAGIC = magic("ABOVOICF");
    static final int HEAD_BYTES = 12;

    private static final long TAIL_MAGIC = magic("ICFF-END");
    private static final int TAIL_BYTES = 32;

    /** The place and sizes of one table's index, which follows its blocks. */
    record Section(
            long position,
            long rows,
            int blocks,
            int sharedPrefix,
            long keyBytes,
            long filterBytes,
            long fingerprints,
            int checksum) {
        static final int BYTES = 52;
    }

    private static long magic(String text) {
        return view(text.getBytes(UTF_8)).getLong();
    }

    private static ByteBuffer view(byte[] bytes) {
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    static byte[] head() {
        byte[] head = new byte[HEAD_BYTES];
        view(head).putLong(HEAD_MAGIC).putInt(VERSION);
        return head;
    }

    /** Its bytes, for a place in the file. */
    byte[] encode(long position) {
        List<byte[]> texts = Stream.concat(Stream.of(schema.format()), schema.keys().stream())
                .map(text -> text.getBytes(UTF_8))
                .toList();
        int length = 24
                + Section.BYTES * sections.size()
                + texts.stream().mapToInt(text -> 4 + text.length).sum();
        byte[] encoded = new byte[length + TAIL_BYTES];
        ByteBuffer bytes = view(encoded)
                .putLong(vintage.first().toEpochMilli())
                .putLong(vintage.last().toEpochMilli())
                .putInt(schema.multiline() ? 1 : 0)
                .putInt(sections.size());
        for (Section section : sections) {
            bytes.putLong(section.position)
                    .putLong(section.rows)
                    .putInt(section.blocks)
                    .putInt(section.sharedPrefix);
            bytes.putLong(section.keyBytes)
                    .putLong(section.filterBytes)
                    .putLong(section.fingerprints)
                    .putInt(section.checksum);
        }
        for (byte[] text : texts) bytes.putInt(text.length).put(text);
        bytes.putInt(length).putLong(start).putLong(position + bytes.capacity());
        CRC32C crc = new CRC32C();
        crc.update(encoded, 0, bytes.position());
        bytes.putInt((int) crc.getValue()).putLong(TAIL_MAGIC);
        return encoded;
    }

    /** The footer that ends at this position of a mapped file; null if no whole one does. */
    static @Nullable GenerationFooter before(long file, long end) {
        if (end < HEAD_BYTES + TAIL_BYTES || Mem.getLong(file + end - 8) != TAIL_MAGIC) return null;
        long tail = file + end - TAIL_BYTES;
        int length = Mem.getInt(tail);
        if (length < 0
                || length > tail - file
                || Mem.getLong(tail + 12) != end
                || Mem.checksum(tail - length, length + 20) != Mem.getInt(tail + 20)) return null;
        ByteBuffer bytes = view(Mem.read(tail - length, length));
        Vintage vintage = new Vintage(Instant.ofEpochMilli(bytes.getLong()), Instant.ofEpochMilli(bytes.getLong()));
        boolean multiline = bytes.getInt() != 0;
        List<Section> sections = new ArrayList<>();
        for (int left = bytes.getInt(); left > 0; left--)
            sections.add(new Section(
                    bytes.getLong(),
                    bytes.getLong(),
                    bytes.getInt(),
                    bytes.getInt(),
                    bytes.getLong(),
                    bytes.getLong(),
                    bytes.getLong(),
                    bytes.getInt()));
        String format = text(bytes);
        List<String> keys = new ArrayList<>();
        while (keys.size() < sections.size()) keys.add(text(bytes));
        return new GenerationFooter(Mem.getLong(tail + 4), vintage, new IcffSchema(format, multiline, keys), sections);
    }

    private static String text(ByteBuffer bytes) {
        byte[] text = new byte[bytes.getInt()];
        bytes.get(text);
        return new String(text, UTF_8);
    }
}
