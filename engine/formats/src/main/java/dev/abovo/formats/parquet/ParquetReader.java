package dev.abovo.formats.parquet;

import dev.abovo.formats.BatchReader;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.columnar.ColumnRows;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** Reads the wanted columns of one Parquet file. Claiming a piece reads only the headers of pages. */
@SuppressWarnings("NullAway") // Thrift calls every member nullable, the required ones too.
public final class ParquetReader implements BatchReader {
    private static final int MAX_ROWS = 4096;
    private static final int MAX_SKIPPED_ROWS = 1 << 18;

    /** Decides from statistics that a row group has no record that is wanted. */
    public interface Pruner {
        Pruner NONE = (_, _) -> false;

        /** The batch has the least and the greatest value of the known fields, none of which is NULL in the group. */
        boolean excludes(Batch bounds, BitSet known);
    }

    private final ParquetFile file;
    private final Grant grant;
    private final RecordCodec codec;
    private final Demand demand;
    private final Pruner pruner;
    private final Iterator<RowGroup> groups;
    private final Map<Integer, ColumnCursor> cursors = new HashMap<>();
    private long rowsLeft;
    private boolean excluded;
    private double rowBytes;

    private double position;

    public ParquetReader(ParquetFile file, Grant grant, RecordCodec codec, Demand demand, Pruner pruner) {
        this.file = file;
        this.grant = grant;
        this.codec = codec;
        this.demand = demand;
        this.pruner = pruner;
        groups = file.footer.getRow_groups().iterator();
    }

    @Override
    public @Nullable Piece next(Scratch scratch, int bytes) {
        return Damage.<@Nullable Piece>guarded(file.name, "Parquet", () -> {
            while (rowsLeft <= 0) {
                close();
                if (!groups.hasNext()) return null;
                begin(groups.next(), scratch);
            }
            int rows = (int) Math.min(
                    rowsLeft,
                    excluded ? MAX_SKIPPED_ROWS : Math.clamp((long) (bytes / Math.max(1, rowBytes)), 1, MAX_ROWS));
            rowsLeft -= rows;
            position += rows * Math.max(1, rowBytes);
            if (excluded)
                return _ -> new RecordParser.Parsed(
                        ColumnRows.batch(codec, scratch, nothing(scratch), 0), 0, List.of(), rows);
            Map<Integer, List<ColumnCursor.Slice>> slices = new HashMap<>();
            for (Map.Entry<Integer, ColumnCursor> cursor : cursors.entrySet())
                slices.put(cursor.getKey(), cursor.getValue().take(rows));
            return new ParquetRows(file, codec, demand, scratch, rows, slices);
        });
    }

    private long[] nothing(Scratch scratch) {
        long[] columns = new long[codec.fieldCount()];
        Arrays.fill(columns, scratch.column(1));
        return columns;
    }

    private void begin(RowGroup group, Scratch scratch) {
        rowsLeft = group.getNum_rows();
        excluded = rowsLeft == 0 || isExcluded(group, scratch);
        long bytes = 0;
        for (int field = 0; field < codec.fieldCount() && !excluded; field++) {
            for (ParquetSchema.Leaf leaf : demand.has(field)
                    ? ParquetSchema.leaves(file.schema.parts.get(field))
                    : List.<ParquetSchema.Leaf>of()) {
                ColumnChunk chunk = group.getColumns().get(leaf.column());
                Damage.unless(
                        chunk.isSetMeta_data()
                                && (!chunk.isSetFile_path()
                                        || chunk.getFile_path().isEmpty()),
                        "a column is encrypted, or in another file");
                cursors.put(leaf.column(), new ColumnCursor(file, grant, leaf, chunk.getMeta_data()));
                bytes += Math.max(
                        chunk.getMeta_data().getTotal_uncompressed_size(),
                        4 * chunk.getMeta_data().getNum_values());
            }
        }
        rowBytes = (double) bytes / Math.max(1, rowsLeft);
    }

    @SuppressWarnings("ReferenceEquality")
    private boolean isExcluded(RowGroup group, Scratch scratch) {
        if (pruner == Pruner.NONE) return false;
        long[] bounds = new long[codec.fieldCount()];
        BitSet known = new BitSet();
        for (int field = 0; field < bounds.length; field++) {
            if (!(file.schema.parts.get(field) instanceof ParquetSchema.Leaf leaf)) continue;
            Statistics statistics =
                    group.getColumns().get(leaf.column()).getMeta_data().getStatistics();
            Type type = leaf.element().getType();
            boolean nanos = leaf.element().isSetLogicalType()
                    && leaf.element().getLogicalType().isSetTIMESTAMP()
                    && leaf.element().getLogicalType().getTIMESTAMP().getUnit().isSetNANOS();
            if (statistics == null
                    || !statistics.isSetMin_value()
                    || !statistics.isSetMax_value()
                    || nanos
                    || leaf.type().kind().word() != Word.NUMBER
                    || type == Type.BOOLEAN
                    || type == Type.BYTE_ARRAY
                    || type == Type.INT96
                    || (leaf.defined() > 0 && (!statistics.isSetNull_count() || statistics.getNull_count() > 0)))
                continue;
            long both = Text.of(
                    scratch,
                    ByteBuffer.allocate(statistics.getMin_value().length + statistics.getMax_value().length)
                            .put(statistics.getMin_value())
                            .put(statistics.getMax_value())
                            .array());
            bounds[field] = new PageBytes(scratch, Text.address(both), Text.length(both))
                    .values(Encoding.PLAIN, leaf.element(), 2);
            leaf.decoding().kernel().apply(scratch, bounds[field], 2);
            known.set(field);
        }
        return pruner.excludes(ColumnRows.batch(codec, scratch, bounds, 2), known);
    }

    @Override
    public boolean skipsLines() {
        return false;
    }

    @Override
    public long position() {
        return (long) position;
    }

    @Override
    public void close() {
        cursors.values().forEach(ColumnCursor::close);
        cursors.clear();
    }
}
