package dev.abovo.formats;

import io.airlift.compress.v3.zstd.ZstdCompressor;
import io.airlift.compress.v3.zstd.ZstdInputStream;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.util.Arrays;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.jspecify.annotations.Nullable;

/** A way to compress a whole file. In each, members that are laid end to end make one valid file. */
public enum Compression {
    NONE(""),
    GZIP(".gz"),
    ZSTD(".zst"),
    BZIP2(".bz2");

    private final String ending;

    Compression(String ending) {
        this.ending = ending;
    }

    public static Compression ofPath(String path) {
        for (Compression each : values()) {
            if (each != NONE && path.toLowerCase(Locale.ROOT).endsWith(each.ending)) return each;
        }
        return NONE;
    }

    public String ending() {
        return ending;
    }

    /** One member that holds these bytes. */
    public byte[] compress(byte[] bytes) {
        return this == NONE ? bytes : Libraries.compress(this, bytes);
    }

    /** The bytes of all members. Reading fails if one is damaged or cut short. */
    public ReadableByteChannel uncompress(ReadableByteChannel channel) throws IOException {
        return this == NONE ? channel : Libraries.uncompress(this, channel);
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Apart, so that a job without compression loads none of them. */
    private static final class Libraries {
        private static final int BUFFER = 64 << 10;

        static byte[] compress(Compression codec, byte[] bytes) {
            if (codec == ZSTD) {
                ZstdCompressor zstd = ZstdCompressor.create();
                byte[] frame = new byte[zstd.maxCompressedLength(bytes.length)];
                return Arrays.copyOf(frame, zstd.compress(bytes, 0, bytes.length, frame, 0, frame.length));
            }
            ByteArrayOutputStream member = new ByteArrayOutputStream(bytes.length / 4);
            try (OutputStream out = codec == GZIP
                    ? new GZIPOutputStream(member, BUFFER)
                    : new BZip2CompressorOutputStream(
                            member, BZip2CompressorOutputStream.chooseBlockSize(bytes.length))) {
                out.write(bytes);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return member.toByteArray();
        }

        static ReadableByteChannel uncompress(Compression codec, ReadableByteChannel channel) {
            InputStream packed = new BufferedInputStream(Channels.newInputStream(channel), BUFFER);
            return new ReadableByteChannel() {
                private final byte[] buffer = new byte[BUFFER];
                private @Nullable InputStream plain;

                @Override
                public int read(ByteBuffer into) throws IOException {
                    try {
                        if (plain == null) plain = open(codec, packed);
                        int count = plain.read(buffer, 0, Math.min(BUFFER, into.remaining()));
                        if (count > 0) into.put(buffer, 0, count);
                        if (count < 0) plain.close();
                        return count;
                    } catch (IOException | io.airlift.compress.v3.MalformedInputException e) {
                        throw new IOException(
                                "it is cut short, damaged or not " + codec + " data"
                                        + (e.getMessage() == null ? "" : " (" + e.getMessage() + ")"),
                                e);
                    }
                }

                @Override
                public boolean isOpen() {
                    return channel.isOpen();
                }

                @Override
                public void close() throws IOException {
                    try (channel;
                            InputStream _ = plain) {
                        plain = null;
                    }
                }
            };
        }

        private static InputStream open(Compression codec, InputStream packed) throws IOException {
            return switch (codec) {
                case GZIP ->
                    GzipCompressorInputStream.builder()
                            .setInputStream(packed)
                            .setDecompressConcatenated(true)
                            .get();
                case ZSTD -> ZstdInputStream.create(new ZstdEnding(packed));
                case BZIP2 -> new BZip2CompressorInputStream(packed, true);
                case NONE -> packed;
            };
        }
    }
}
