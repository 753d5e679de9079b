package dev.abovo.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Decimals;
import dev.abovo.formats.BatchWriter;
import dev.abovo.formats.ByteSink;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.columnar.Encoding;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/** Writes one Parquet file. Workers make and compress the pages, which wait here until they fill a row group. */
@SuppressWarnings("NullAway") // Thrift calls every member nullable, the required ones too.
public final class ParquetWriter implements BatchWriter {
    private static final int MAX_GROUP_ROWS = 1 << 20;

    private final RecordType format;
    private final int[] fields;
    private final CompressionCodec codec;
    private final ByteSink sink;
    private final Scratch waiting;
    private final long groupBytes;
    private final List<SchemaElement> schema = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final List<RowGroup> groups = new ArrayList<>();
    private long offset = 4;
    private long groupRows;

    /** {@code compression} is snappy, zstd, gzip or none. The pages of a row group take about {@code groupBytes}. */
    public ParquetWriter(RecordType format, String compression, ByteSink sink, Grant grant, long groupBytes) {
        this.format = format;
        this.sink = sink;
        this.groupBytes = groupBytes;
        codec = compression.equals("none")
                ? CompressionCodec.UNCOMPRESSED
                : CompressionCodec.valueOf(compression.toUpperCase(Locale.ROOT));
        waiting = new Scratch(grant, Math.clamp(groupBytes / 8, 4096, Ledger.SLAB));
        fields = TextColumns.dataFields(format);
        schema.add(new SchemaElement("schema").setNum_children(fields.length));
        for (int field : fields)
            describe(
                    List.of(format.field(field).name()),
                    format.field(field).type(),
                    format.field(field).nullable());
        sink.append("PAR1".getBytes(UTF_8));
    }

    private void describe(List<String> path, FieldType type, boolean optional) {
        SchemaElement element = new SchemaElement(path.getLast())
                .setRepetition_type(optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        schema.add(element);
        if (type.kind() == Kind.VECTOR) {
            element.setNum_children(1)
                    .setConverted_type(ConvertedType.LIST)
                    .setLogicalType(LogicalType.LIST(new ListType()));
            schema.add(new SchemaElement("list")
                    .setRepetition_type(FieldRepetitionType.REPEATED)
                    .setNum_children(1));
            describe(Stream.concat(path.stream(), Stream.of("list", "element")).toList(), type.items(), true);
        } else if (type.kind() == Kind.RECORD) {
            int[] members = TextColumns.dataFields(type.members());
            element.setNum_children(members.length);
            for (int member : members)
                describe(
                        Stream.concat(
                                        path.stream(),
                                        Stream.of(type.members().field(member).name()))
                                .toList(),
                        type.members().field(member).type(),
                        true);
        } else {
            columns.add(new Column(
                    path,
                    Encoding.of(type),
                    annotate(element, Encoding.of(type)).getType()));
        }
    }

    private static SchemaElement annotate(SchemaElement element, Encoding encoding) {
        int width = encoding.width();
        element.setType(
                width == 0
                        ? Type.BYTE_ARRAY
                        : width == 4 ? Type.INT32 : width == 8 ? Type.INT64 : Type.FIXED_LEN_BYTE_ARRAY);
        if (width == 16) element.setType_length(16);
        return switch (encoding.sort()) {
            case BYTES, INTEGER -> element;
            case REAL -> element.setType(width == 4 ? Type.FLOAT : Type.DOUBLE);
            case STRING ->
                element.setConverted_type(ConvertedType.UTF8).setLogicalType(LogicalType.STRING(new StringType()));
            case DATE -> element.setConverted_type(ConvertedType.DATE).setLogicalType(LogicalType.DATE(new DateType()));
            case TIMESTAMP ->
                element.setLogicalType(
                        LogicalType.TIMESTAMP(new TimestampType(false, TimeUnit.MICROS(new MicroSeconds()))));
            case DECIMAL ->
                element.setConverted_type(ConvertedType.DECIMAL)
                        .setScale(encoding.scale())
                        .setPrecision(encoding.precision())
                        .setLogicalType(LogicalType.DECIMAL(new DecimalType(encoding.scale(), encoding.precision())));
        };
    }

    @Override
    public Runnable encode(Batch batch) {
        List<PageEncoder.Encoded> pages = PageEncoder.encode(format, fields, batch, codec);
        return () -> {
            for (int i = 0; i < pages.size(); i++) columns.get(i).add(pages.get(i));
            groupRows += batch.size();
            if (waiting.used() >= groupBytes || groupRows >= MAX_GROUP_ROWS) endGroup();
        };
    }

    private void endGroup() {
        List<ColumnChunk> chunks = columns.stream().map(Column::flush).toList();
        groups.add(new RowGroup(
                chunks,
                chunks.stream()
                        .mapToLong(chunk -> chunk.getMeta_data().getTotal_uncompressed_size())
                        .sum(),
                groupRows));
        groupRows = 0;
        waiting.reset();
    }

    @Override
    public void finish() {
        if (groupRows > 0) endGroup();
        waiting.close();
        FileMetaData footer = new FileMetaData(
                        1,
                        schema,
                        groups.stream().mapToLong(RowGroup::getNum_rows).sum(),
                        groups)
                .setCreated_by("abovo")
                .setColumn_orders(Collections.nCopies(columns.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Util.writeFileMetaData(footer, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        bytes.writeBytes(ByteBuffer.allocate(8)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(bytes.size())
                .putInt(ParquetFile.MAGIC)
                .array());
        sink.append(bytes.toByteArray());
    }

    /** One column's part of the row group that is filling. */
    private final class Column {
        private final List<String> path;
        private final Encoding encoding;
        private final Type type;
        private final List<Chunk> pages = new ArrayList<>();
        private long plainBytes;
        private long count;
        private long nulls;
        private long least = Word.NULL;
        private long greatest = Word.NULL;

        Column(List<String> path, Encoding encoding, Type type) {
            this.path = path;
            this.encoding = encoding;
            this.type = type;
        }

        void add(PageEncoder.Encoded page) {
            int length = page.header().length + page.bytes().length();
            long copy = waiting.allocate(length);
            Mem.write(page.header(), copy);
            Mem.copy(
                    page.bytes().address(),
                    copy + page.header().length,
                    page.bytes().length());
            pages.add(new Chunk(copy, length, false));
            plainBytes += page.header().length + page.plainBytes();
            count += page.count();
            nulls += page.nulls();
            least = extreme(least, page.least(), -1);
            greatest = extreme(greatest, page.greatest(), 1);
        }

        private static long extreme(long known, long other, int direction) {
            if (known == Word.BAD || other == Word.NULL) return known;
            return known == Word.NULL || other == Word.BAD || Decimals.compare(other, known) * direction > 0
                    ? other
                    : known;
        }

        ColumnChunk flush() {
            long start = offset;
            for (Chunk page : pages) {
                sink.append(page);
                offset += page.length();
            }
            Statistics statistics = new Statistics().setNull_count(nulls);
            if (least > Word.BAD) statistics.setMin_value(plain(least)).setMax_value(plain(greatest));
            ColumnMetaData meta = new ColumnMetaData(
                            type,
                            List.of(org.apache.parquet.format.Encoding.PLAIN, org.apache.parquet.format.Encoding.RLE),
                            path,
                            codec,
                            count,
                            plainBytes,
                            offset - start,
                            start)
                    .setStatistics(statistics);
            pages.clear();
            plainBytes = count = nulls = 0;
            least = greatest = Word.NULL;
            return new ColumnChunk(start).setMeta_data(meta);
        }

        private byte[] plain(long number) {
            long bytes = waiting.allocate(16);
            encoding.put(Columns.filled(waiting, number, 1), 1, bytes, true);
            return Mem.read(bytes, encoding.width());
        }
    }
}
