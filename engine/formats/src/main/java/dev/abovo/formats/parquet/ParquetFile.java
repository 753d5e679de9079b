package dev.abovo.formats.parquet;

import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.InputBytes;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import java.io.IOException;
import java.io.InputStream;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;

/** A mapped Parquet file, and what its footer says. */
@SuppressWarnings("NullAway") // Thrift calls every member nullable, the required ones too.
public final class ParquetFile {
    static final int MAGIC = 'P' | 'A' << 8 | 'R' << 16 | '1' << 24;

    final String name;
    final FileMetaData footer;
    final ParquetSchema schema;
    private final long address;
    private final long size;

    private ParquetFile(InputBytes input) throws IOException {
        name = input.name();
        MappedFile mapped = input.whole();
        size = mapped.size();
        Damage.unless(
                size >= 12 && Mem.getInt(mapped.address() + size - 4) == MAGIC,
                "it does not end in PAR1, so it is cut short, encrypted or something else");
        long footerBytes = Integer.toUnsignedLong(Mem.getInt(mapped.address() + size - 8));
        // Kernels load whole words, so a footer too short to be the last page's slack needs a copy that has some.
        address = footerBytes >= Mem.SLACK
                ? mapped.address()
                : input.grant().allocate(size).address();
        if (footerBytes < Mem.SLACK) Mem.copy(mapped.address(), address, size);
        footer = Util.readFileMetaData(from(size - 8 - footerBytes));
        pagesEnd = size - 8 - footerBytes;
        schema = new ParquetSchema(footer.getSchema());
    }

    private final long pagesEnd;

    public static ParquetFile open(InputBytes input) {
        return Damage.guarded(input.name(), "Parquet", () -> new ParquetFile(input));
    }

    public RecordType format() {
        return schema.format;
    }

    long address(long offset, int length) {
        Damage.unless(length >= 0 && offset + length <= pagesEnd, "a page lies outside the file");
        return address + offset;
    }

    Bytes from(long offset) {
        Damage.unless(offset >= 0 && offset < size, "an offset lies outside the file");
        return new Bytes(offset);
    }

    /** The file from an offset on, for the metadata's parser. */
    final class Bytes extends InputStream {
        private long offset;

        private Bytes(long offset) {
            this.offset = offset;
        }

        long offset() {
            return offset;
        }

        @Override
        public int read() {
            return offset < size ? Mem.getUnsignedByte(address + offset++) : -1;
        }

        @Override
        public int read(byte[] into, int at, int length) {
            int count = (int) Math.min(length, size - offset);
            for (int i = 0; i < count; i++) into[at + i] = Mem.getByte(address + offset++);
            return count == 0 && length > 0 ? -1 : count;
        }
    }
}
