package dev.abovo.connectors.database;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.dml.compile.Routine;
import dev.abovo.memory.Rows;
import dev.abovo.runtime.Worker;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyIn;

/** Loads by PostgreSQL's binary COPY. Workers encode their rows, which spares the server the parsing. */
final class CopyLoad implements Target {
    static final byte[] HEADER = Arrays.copyOf("PGCOPY\n\377\r\n".getBytes(ISO_8859_1), 19);
    private static final byte[] TRAILER = {-1, -1};

    /**
     * COPY must do what an INSERT of each row would. It does not for views, rules, row security and identities that are
     * always generated; and it checks a table's references to itself, and fires AFTER triggers, only after many rows.
     */
    private static final String ACTS_LIKE_INSERT = """
            select 1 from pg_class c where oid = ?::regclass and relkind in ('r', 'p') and not relrowsecurity and not relhasrules
            and not exists (select from pg_constraint where conrelid = c.oid and confrelid = c.oid)
            and not exists (select from pg_trigger where tgrelid = c.oid and not tgisinternal)
            and not exists (select from pg_attribute where attrelid = c.oid and attidentity = 'a' and attname = any (?))""";

    private final Database database;
    private final String sql;
    private final List<Integer> fields;
    private final List<CopyRows.Form> forms;
    private final Map<Integer, CopyRows> rowsByWorker = new ConcurrentHashMap<>();
    private @Nullable CopyIn copy;

    private CopyLoad(Table table, List<CopyRows.Form> forms) throws SQLException {
        database = table.database();
        sql = "copy " + table.withColumns() + " from stdin (format binary)";
        fields = table.fields();
        this.forms = forms;
    }

    /** Null if COPY cannot load this table from these fields. */
    static @Nullable Target of(Table table) throws SQLException {
        if (!table.database().isPostgres()) return null;
        List<CopyRows.Form> forms = new ArrayList<>();
        for (Map.Entry<Integer, Column> each : table.columns().entrySet()) {
            CopyRows.Form form = CopyRows.Form.of(
                    table.format().field(each.getKey()).type().kind(),
                    each.getValue().typeName());
            if (form == null) return null;
            forms.add(form);
        }
        String[] names = table.columns().values().stream().map(Column::name).toArray(String[]::new);
        return table.database().value(ACTS_LIKE_INSERT, table.name(), names) == null
                ? null
                : new CopyLoad(table, forms);
    }

    @Override
    public String work() {
        return sql;
    }

    @Override
    public List<Routine.Failure> unfit(Values values) {
        List<Routine.Failure> failures = new ArrayList<>();
        for (int i = 0; i < fields.size(); i++) forms.get(i).check(values, fields.get(i), failures);
        return failures;
    }

    @Override
    public boolean streams() {
        return true;
    }

    @Override
    public Rows prepare(Worker worker, Values values) {
        CopyRows rows = rowsByWorker.computeIfAbsent(worker.index(), _ -> new CopyRows(fields, forms));
        rows.encode(values);
        return (from, to) -> {
            send(rows.bytes(), rows.start(from), rows.start(to));
            return List.of();
        };
    }

    private void send(byte[] bytes, int start, int end) throws SQLException {
        if (copy == null) {
            copy = database.copy().copyIn(sql);
            copy.writeToCopy(HEADER, 0, HEADER.length);
        }
        copy.writeToCopy(bytes, start, end - start);
    }

    @Override
    public void end() throws SQLException {
        CopyIn ending = copy;
        if (ending == null) return;
        copy = null;
        ending.writeToCopy(TRAILER, 0, TRAILER.length);
        ending.endCopy();
    }
}
