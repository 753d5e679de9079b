package dev.abovo.formats;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;

/**
 * The zstd library takes a file that is cut within a frame's magic number for whole. Where a file may end so, this adds an
 * empty frame, which is harmless after a whole frame and an error after part of one.
 */
final class ZstdEnding extends InputStream {
    private InputStream bytes;
    private int last;

    ZstdEnding(InputStream bytes) {
        this.bytes = bytes;
    }

    @Override
    public int read() throws IOException {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        int count = bytes.read(into, offset, length);
        for (int i = Math.max(0, count - 3); i < count; i++) last = last << 8 | into[offset + i] & 0xFF;
        boolean doubtful = (last & 0xFF) == 0x28 || (last & 0xFFFF) == 0x28B5 || (last & 0xFFFFFF) == 0x28B52F;
        if (count >= 0 || !doubtful || bytes instanceof ByteArrayInputStream) return count;
        bytes = new ByteArrayInputStream(Compression.ZSTD.compress(new byte[0]));
        return bytes.read(into, offset, length);
    }
}
