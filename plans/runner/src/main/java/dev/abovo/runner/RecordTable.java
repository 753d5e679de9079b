package dev.abovo.runner;

import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Reals;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.json.JsonWriter;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Flow;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Shows records for people to read: text in quotes, numbers and dates bare, and what is not valid in hex. */
final class RecordTable {
    private final Flow flow;
    private final int[] shown;
    private final TextTable table;
    private boolean hasRows;

    RecordTable(PrintStream out, Flow flow) {
        this.flow = flow;
        RecordType format = flow.format();
        shown = IntStream.range(0, format.size())
                .filter(field -> !format.isLineEnd(field))
                .toArray();
        List<String> header =
                new ArrayList<>(flow.layout().isParallel() ? List.of("record", "partition") : List.of("record"));
        Set<Integer> numeric = new HashSet<>(List.of(0, header.size() - 1));
        for (int field : shown) {
            if (format.field(field).type().kind().isNumeric()) numeric.add(header.size());
            header.add(format.field(field).name());
        }
        table = new TextTable(out, header, numeric);
    }

    void add(long number, Batch batch, int row) {
        List<String> cells = new ArrayList<>(List.of(Long.toString(number)));
        if (flow.layout().isParallel())
            cells.add(Integer.toString(Origin.partition(Mem.word(batch.stored(Batch.ORIGIN), row))));
        for (int field : shown) cells.add(cell(flow.format().field(field).type().kind(), batch, field, row));
        hasRows = true;
        table.add(cells);
    }

    static String cell(Kind kind, Batch batch, int field, int row) {
        long value = Mem.word(batch.values(field), row);
        if (value == Word.NULL) return "NULL";
        long stored = Mem.word(batch.stored(field), row);
        if (value == Word.BAD)
            return "bad 0x" + HexFormat.of().formatHex(Text.bytes(stored)) + " " + Quoting.quote(stored);
        if (kind.isNested() && batch.shape() instanceof RecordCodec codec)
            return JsonWriter.spell(batch.scratch(), codec.type().field(field).type(), value);
        if (kind.isExact()) return Decimals.show(value);
        if (kind == Kind.REAL) return Double.toString(Reals.value(value));
        boolean recoded = batch.shape() instanceof RecordCodec codec
                && !codec.type().field(field).type().isPlainText();
        if (kind.isTemporal() && recoded)
            return TextColumns.spell(
                    batch.scratch(),
                    ((RecordCodec) batch.shape()).type().field(field).type(),
                    value);
        return kind.isTemporal() ? Text.string(stored) : Quoting.whole(Text.bytes(value));
    }

    boolean hasRows() {
        return hasRows;
    }

    void flush() {
        table.flush();
    }
}
