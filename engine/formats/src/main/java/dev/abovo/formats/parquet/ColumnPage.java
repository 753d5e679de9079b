package dev.abovo.formats.parquet;

import static java.util.Objects.requireNonNull;

import dev.abovo.formats.columnar.Damage;
import dev.abovo.formats.columnar.Shared;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Word;
import java.io.IOException;
import java.util.concurrent.locks.ReentrantLock;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** A page of data or a dictionary. The first worker to need it decodes all of it, and the others share the result. */
@SuppressWarnings("NullAway") // Thrift calls every member nullable, the required ones too.
final class ColumnPage extends Shared {
    private final ReentrantLock decoding = new ReentrantLock();
    private final ParquetSchema.Leaf leaf;
    private final PageHeader header;
    private final CompressionCodec codec;
    private final long address;
    private final @Nullable ColumnPage dictionary;
    private volatile boolean decoded;

    /** Columns with a word for each of its {@link #count} entries. The levels are zero where all are the highest. */
    long words;

    long definitions;
    long repetitions;

    ColumnPage(
            Grant grant,
            ParquetSchema.Leaf leaf,
            PageHeader header,
            CompressionCodec codec,
            long address,
            @Nullable ColumnPage dictionary) {
        super(grant);
        this.leaf = leaf;
        this.header = header;
        this.codec = codec;
        this.address = address;
        this.dictionary = dictionary;
        if (dictionary != null) dictionary.hold();
        Damage.unless(count() >= 0 && count() <= 1 << 27, "a page has " + count() + " values");
    }

    @Override
    protected void freed() {
        if (dictionary != null) dictionary.release();
    }

    int count() {
        return header.isSetDictionary_page_header()
                ? header.getDictionary_page_header().getNum_values()
                : header.isSetData_page_header_v2()
                        ? header.getData_page_header_v2().getNum_values()
                        : header.getData_page_header().getNum_values();
    }

    /** Unless it must {@code wait}, it leaves the page to a worker that is at it already. */
    void decode(boolean wait) throws IOException {
        if (decoded || (!wait && decoding.isLocked())) return;
        decoding.lock();
        try {
            if (!decoded) decodeAlone();
            decoded = true;
        } finally {
            decoding.unlock();
        }
    }

    private void decodeAlone() throws IOException {
        if (header.isSetCrc()) {
            CRC32 crc = new CRC32();
            crc.update(Mem.segment(address, header.getCompressed_page_size()).asByteBuffer());
            Damage.unless(
                    (int) crc.getValue() == header.getCrc(),
                    "a page of " + leaf.element().getName() + " fails its checksum");
        }
        if (header.isSetDictionary_page_header()) {
            words = values(body(0, true), Encoding.PLAIN, count());
        } else if (header.isSetData_page_header_v2()) {
            DataPageHeaderV2 v2 = header.getData_page_header_v2();
            int first = v2.getRepetition_levels_byte_length();
            int second = v2.getDefinition_levels_byte_length();
            Damage.unless(
                    first >= 0 && second >= 0 && (long) first + second <= header.getCompressed_page_size(),
                    "a page ends too soon");
            data(
                    new PageBytes(memory(), address, first),
                    new PageBytes(memory(), address + first, second),
                    body(first + second, v2.isIs_compressed()),
                    v2.getEncoding());
        } else {
            PageBytes body = body(0, true);
            Damage.unless(
                    leaf.defined() == 0 || header.getData_page_header().getDefinition_level_encoding() == Encoding.RLE,
                    "Abovo does not read bit-packed levels");
            data(
                    leaf.repeated() == 0 ? body : body.prefixed(),
                    leaf.defined() == 0 ? body : body.prefixed(),
                    body,
                    header.getData_page_header().getEncoding());
        }
    }

    private PageBytes body(int skipped, boolean compressed) throws IOException {
        int size = header.getUncompressed_page_size() - skipped;
        return new PageBytes(
                memory(),
                PageCodecs.uncompress(
                        compressed ? codec : CompressionCodec.UNCOMPRESSED,
                        address + skipped,
                        header.getCompressed_page_size() - skipped,
                        size,
                        memory()),
                size);
    }

    static int bits(int level) {
        return 32 - Integer.numberOfLeadingZeros(level);
    }

    private void data(PageBytes repeated, PageBytes defined, PageBytes body, Encoding encoding) throws IOException {
        int count = count();
        if (leaf.repeated() > 0) repetitions = repeated.hybrid(bits(leaf.repeated()), count);
        if (leaf.defined() > 0 && !defined.isAll(leaf.defined(), count))
            definitions = defined.hybrid(bits(leaf.defined()), count);
        int present = count;
        for (int i = 0; definitions != 0 && i < count; i++)
            present -= Mem.word(definitions, i) == leaf.defined() ? 0 : 1;
        long dense = encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY
                ? lookUp(body.indexes(present), present)
                : values(body, encoding, present);
        words = present == count ? dense : spread(dense, count);
    }

    private long values(PageBytes body, Encoding encoding, int count) {
        long raw = body.values(encoding, leaf.element(), count);
        leaf.decoding().kernel().apply(memory(), raw, count);
        return raw;
    }

    private long lookUp(long indexes, int count) throws IOException {
        if (count == 0) return indexes;
        Damage.unless(dictionary != null, "a dictionary is missing");
        requireNonNull(dictionary).decode(true);
        long entries = dictionary.words;
        int size = dictionary.count();
        for (int i = 0; i < count; i++) {
            long index = Mem.word(indexes, i);
            Damage.unless(index < size, "an index is past the end of its dictionary");
            Mem.setWord(indexes, i, Mem.word(entries, index));
        }
        return indexes;
    }

    private long spread(long dense, int count) {
        long all = memory().column(count);
        for (int i = 0, next = 0; i < count; i++)
            Mem.setWord(all, i, Mem.word(definitions, i) == leaf.defined() ? Mem.word(dense, next++) : Word.NULL);
        return all;
    }
}
