package dev.abovo.formats.parquet;

import dev.abovo.formats.columnar.Damage;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/** Walks the pages of one column of one row group, and deals their entries out to pieces. */
@SuppressWarnings("NullAway") // Thrift calls every member nullable, the required ones too.
final class ColumnCursor {
    /** Entries of a page, which holds it until it is released. */
    record Slice(ColumnPage page, int from, int count) {}

    private final ParquetFile file;
    private final Grant grant;
    private final ParquetSchema.Leaf leaf;
    private final ColumnMetaData chunk;
    private long offset;
    private long unseen;
    private @Nullable ColumnPage dictionary;
    private @Nullable ColumnPage page;
    private int taken;

    ColumnCursor(ParquetFile file, Grant grant, ParquetSchema.Leaf leaf, ColumnMetaData chunk) {
        this.file = file;
        this.grant = grant;
        this.leaf = leaf;
        this.chunk = chunk;
        long first = chunk.getDictionary_page_offset();
        offset = first > 0 && (first < chunk.getData_page_offset() || chunk.getData_page_offset() == 0)
                ? first
                : chunk.getData_page_offset();
        unseen = chunk.getNum_values();
    }

    /** Only a column of lists is decoded here, since nothing else tells where its rows start. */
    List<Slice> take(int rows) throws IOException {
        List<Slice> slices = new ArrayList<>();
        int left = rows;
        while (left > 0 || leaf.repeated() > 0) {
            if (page == null || taken == page.count()) {
                if (unseen <= 0) break;
                nextPage();
                continue;
            }
            int from = taken;
            if (leaf.repeated() == 0) {
                taken += Math.min(left, page.count() - taken);
                left -= taken - from;
            } else {
                page.decode(true);
                for (; taken < page.count() && (left > 0 || Mem.word(page.repetitions, taken) != 0); taken++) {
                    if (Mem.word(page.repetitions, taken) == 0) left--;
                }
            }
            page.hold();
            slices.add(new Slice(page, from, taken - from));
            if (taken < page.count()) break;
        }
        Damage.unless(left == 0, "the column " + leaf.element().getName() + " has too few values");
        return slices;
    }

    private void nextPage() throws IOException {
        ParquetFile.Bytes in = file.from(offset);
        PageHeader header = Util.readPageHeader(in);
        long address = file.address(in.offset(), header.getCompressed_page_size());
        offset = in.offset() + header.getCompressed_page_size();
        if (header.isSetDictionary_page_header()) {
            if (dictionary != null) dictionary.release();
            dictionary = new ColumnPage(grant, leaf, header, chunk.getCodec(), address, null);
        } else if (header.isSetData_page_header() || header.isSetData_page_header_v2()) {
            if (page != null) page.release();
            page = new ColumnPage(grant, leaf, header, chunk.getCodec(), address, dictionary);
            unseen -= page.count();
            taken = 0;
        }
    }

    void close() {
        if (page != null) page.release();
        if (dictionary != null) dictionary.release();
    }
}
