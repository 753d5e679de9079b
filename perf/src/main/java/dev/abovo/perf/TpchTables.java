package dev.abovo.perf;

import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;

/** TPC-H's tables, as its own generator writes them but for the bar that would end each line. */
final class TpchTables {
    private TpchTables() {}

    static void write(String table, double scale, Writer out) throws IOException {
        for (TpchEntity row : TpchTable.getTable(table).createGenerator(scale, 1, 1)) {
            String line = row.toLine();
            out.write(line, 0, line.length() - 1);
            out.write('\n');
        }
    }
}
