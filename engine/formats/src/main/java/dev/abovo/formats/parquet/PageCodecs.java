package dev.abovo.formats.parquet;

import dev.abovo.formats.Chunk;
import dev.abovo.formats.Compression;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import io.airlift.compress.v3.Compressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import io.airlift.compress.v3.snappy.SnappyCompressor;
import io.airlift.compress.v3.snappy.SnappyDecompressor;
import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.util.zip.GZIPInputStream;
import org.apache.parquet.format.CompressionCodec;

/** The compression of pages. */
final class PageCodecs {
    private PageCodecs() {}

    /** Returns the address of {@code size} bytes. */
    static long uncompress(CompressionCodec codec, long from, int length, int size, Scratch memory) throws IOException {
        Damage.unless(length >= 0 && size >= 0, "a page has a bad size");
        if (size == 0) return from;
        if (codec == CompressionCodec.UNCOMPRESSED) {
            Damage.unless(size == length, "a page has a bad size");
            return from;
        }
        long to = memory.allocate(size);
        MemorySegment packed = Mem.segment(from, length);
        MemorySegment plain = Mem.segment(to, size);
        int made = switch (codec) {
            case SNAPPY -> SnappyDecompressor.create().decompress(packed, plain);
            case ZSTD -> ZstdDecompressor.create().decompress(packed, plain);
            case LZ4_RAW -> Lz4Decompressor.create().decompress(packed, plain);
            case LZ4 -> hadoopLz4(from, length, plain);
            case GZIP -> {
                try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(Mem.read(from, length)))) {
                    byte[] bytes = in.readNBytes(size);
                    Mem.write(bytes, to);
                    yield bytes.length;
                }
            }
            default ->
                throw new IllegalArgumentException(
                        "Abovo does not read " + codec + " pages; write it with snappy, zstd, gzip or lz4");
        };
        Damage.unless(made == size, "a page is shorter than it says");
        return to;
    }

    /** Hadoop put two sizes before each block, and other writers of this codec put none. */
    private static int hadoopLz4(long from, int length, MemorySegment plain) {
        long framed = 0;
        while (framed + 8 <= length)
            framed += 8 + Integer.toUnsignedLong(Integer.reverseBytes(Mem.getInt(from + framed + 4)));
        if (framed != length) return Lz4Decompressor.create().decompress(Mem.segment(from, length), plain);
        int made = 0;
        for (long at = from; at < from + length; ) {
            int bytes = Integer.reverseBytes(Mem.getInt(at + 4));
            made += Lz4Decompressor.create().decompress(Mem.segment(at + 8, bytes), plain.asSlice(made));
            at += 8 + bytes;
        }
        return made;
    }

    static Chunk compress(CompressionCodec codec, Chunk plain, Scratch scratch) {
        if (codec == CompressionCodec.UNCOMPRESSED) return plain;
        if (codec == CompressionCodec.GZIP) {
            long packed = Text.of(scratch, Compression.GZIP.compress(Mem.read(plain.address(), plain.length())));
            return new Chunk(Text.address(packed), Text.length(packed), false);
        }
        Compressor compressor = codec == CompressionCodec.ZSTD ? ZstdCompressor.create() : SnappyCompressor.create();
        int room = compressor.maxCompressedLength(plain.length());
        long to = scratch.allocate(room);
        int length = compressor.compress(Mem.segment(plain.address(), plain.length()), Mem.segment(to, room));
        scratch.giveBack(to + room, to + length);
        return new Chunk(to, length, false);
    }
}
