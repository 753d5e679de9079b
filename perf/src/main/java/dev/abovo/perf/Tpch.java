package dev.abovo.perf;

import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.IntStream;

/** TPC-H at one scale, for the tests: its tables as text files, and DuckDB's answers on them. */
public final class Tpch implements AutoCloseable {
    public static final List<String> QUERIES = IntStream.rangeClosed(1, 22)
            .mapToObj(n -> (n < 10 ? "q0" : "q") + n)
            .toList();

    private final DuckDb duckDb = new DuckDb();
    private final Path plans;

    /** Writes the tables that {@code data} lacks. Their formats and the queries are in {@code plans}. */
    public Tpch(Path plans, Path data, double scale) throws IOException, SQLException {
        this.plans = plans;
        duckDb.execute(Files.readString(plans.resolve("macros.sql")));
        for (TpchTable<?> table : TpchTable.getTables()) {
            String name = table.getTableName();
            String source = DuckDb.source(Tables.provide(data, name, scale), plans.resolve(name + ".dml"));
            duckDb.execute("CREATE TABLE " + name + " AS " + source);
        }
    }

    public void writeAnswer(String query, Path file) throws IOException, SQLException {
        duckDb.copy(Files.readString(plans.resolve(query + ".sql")), file);
    }

    @Override
    public void close() throws SQLException {
        duckDb.close();
    }
}
