package dev.abovo.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Extensions;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.StringJoiner;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyManager;

/** One connection, always in a transaction, and what differs between the products behind it. */
public final class Database implements AutoCloseable {
    private static final Pattern NAME_PART = Pattern.compile("\"((?:[^\"]|\"\")+)\"|([^.\"]+)");

    /** A table and all that inherit from it, as its partitions do. */
    private static final String FAMILY = """
            with recursive family (id) as (
              select ?::regclass::oid union select inhrelid from pg_inherits join family on inhparent = id)
            select string_agg(id::text, ',') from family""";
    /** The driver would print its warnings, which may quote the URL. A logger keeps its level only while it is held. */
    private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

    static {
        DRIVER_LOG.setLevel(Level.OFF);
    }

    /** The label of a component that has loaded each of {@link #parts} in this transaction. */
    private final Map<String, String> loaders = new HashMap<>();

    private final Connection connection;
    private final DatabaseMetaData facts;
    private final boolean postgres;
    private final boolean h2;

    private Database(Connection connection) throws SQLException {
        this.connection = connection;
        facts = connection.getMetaData();
        postgres = connection.isWrapperFor(PGConnection.class);
        h2 = facts.getDatabaseProductName().equals("H2");
    }

    public static Database connect(Dbc dbc) throws SQLException {
        Connection connection = null;
        try {
            connection = open(dbc);
            Database database = new Database(connection);
            database.configure(dbc);
            return database;
        } catch (IOException | SQLException e) {
            if (connection != null) connection.close();
            throw new SQLException(
                    "cannot connect to the database of " + dbc.file() + ": "
                            + (e instanceof SQLException sql ? SqlErrors.reason(sql) : e.getMessage()),
                    e);
        }
    }

    private static Connection open(Dbc dbc) throws IOException, SQLException {
        String url = dbc.url();
        Properties properties = dbc.properties();
        if (url.startsWith("jdbc:postgresql:")) {
            // The server then reads bound text as the type that its place calls for.
            properties.putIfAbsent("stringtype", "unspecified");
            properties.putIfAbsent("ApplicationName", "abovo");
            properties.putIfAbsent("tcpKeepAlive", "true");
            properties.putIfAbsent("loginTimeout", Integer.toString(dbc.connectSeconds()));
        }
        List<Driver> added = Extensions.load(Driver.class);
        for (Driver driver : added.isEmpty() ? ServiceLoader.load(Driver.class) : added) {
            if (driver.acceptsURL(url)) return driver.connect(url, properties);
        }
        if (url.startsWith("jdbc:postgresql:"))
            throw new SQLException(
                    "its address is not valid; a URL has the form jdbc:postgresql://HOST:PORT/DATABASE, and a port is a number from 1 to 65535");
        throw new SQLException(
                "no JDBC driver takes its URL; check the URL, or list the driver's jar in " + Extensions.VARIABLE);
    }

    private void configure(Dbc dbc) throws SQLException {
        if (postgres || h2) {
            execute("set time zone 'UTC'");
            execute("set lock_timeout = " + 1000 * dbc.lockSeconds());
        }
        // A commit must be on disk before the checkpoint that vouches for it, and a scan must start at the first row.
        if (postgres)
            execute(
                    "set synchronize_seqscans = off; select set_config('synchronous_commit', 'local', false) where current_setting('synchronous_commit') = 'off'");
        connection.setAutoCommit(false);
    }

    Connection connection() {
        return connection;
    }

    boolean isPostgres() {
        return postgres;
    }

    CopyManager copy() throws SQLException {
        return connection.unwrap(PGConnection.class).getCopyAPI();
    }

    /** Such as {@code PostgreSQL 15.4, as etl}. */
    public String describe() throws SQLException {
        String user = Objects.requireNonNullElse(facts.getUserName(), "");
        return facts.getDatabaseProductName() + " " + facts.getDatabaseProductVersion()
                + (user.isEmpty() ? "" : ", as " + user);
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    PreparedStatement prepare(String sql, Object... values) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql);
        for (int i = 0; i < values.length; i++) statement.setObject(i + 1, values[i]);
        return statement;
    }

    void update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values)) {
            statement.executeUpdate();
        }
    }

    /** The first value that a query gives; null if it gives no row. */
    @Nullable
    String value(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = prepare(sql, values);
                ResultSet rows = statement.executeQuery()) {
            return rows.next() ? rows.getString(1) : null;
        }
    }

    String quote(String identifier) throws SQLException {
        String mark = facts.getIdentifierQuoteString();
        if (mark.isBlank()) throw new SQLException("its JDBC driver cannot quote names");
        return mark + identifier.replace(mark, mark + mark) + mark;
    }

    /** A name such as {@code sales."Order"}, quoted. Parts without quotes take the case that the database gives them. */
    String table(String name) throws SQLException {
        StringJoiner quoted = new StringJoiner(".");
        StringJoiner read = new StringJoiner(".");
        for (Matcher part = NAME_PART.matcher(name); part.find(); read.add(part.group())) {
            quoted.add(quote(part.group(1) != null ? part.group(1).replace("\"\"", "\"") : folded(part.group(2))));
        }
        if (!read.toString().equals(name))
            throw new SQLException("'" + name + "' is not the name of a table, such as sales.orders");
        return quoted.toString();
    }

    private String folded(String name) throws SQLException {
        if (facts.storesUpperCaseIdentifiers()) return name.toUpperCase(Locale.ROOT);
        return facts.storesLowerCaseIdentifiers() ? name.toLowerCase(Locale.ROOT) : name;
    }

    /** The columns of a quoted table. */
    List<Column> columns(String table) throws SQLException {
        try (PreparedStatement statement = prepare("select * from " + table + " where 1 = 0");
                ResultSet none = statement.executeQuery()) {
            return Column.of(none.getMetaData());
        }
    }

    /** The DML of a table's rows. */
    public String dml(String name) throws SQLException {
        return TableDml.of(columns(table(name)));
    }

    /** A quoted table that exists, with its schema, so that a script that changes the current schema does not hide it. */
    String qualified(String table) throws SQLException {
        if (postgres)
            return requireNonNull(value(
                    "select relnamespace::regnamespace::text || '.' || quote_ident(relname) from pg_class where oid = ?::regclass",
                    table));
        String schema = NAME_PART.matcher(table).results().count() > 1 ? null : connection.getSchema();
        return schema == null ? table : quote(schema) + "." + table;
    }

    /** The places that hold a quoted table's rows, however its name is spelt. */
    private List<String> parts(String table) throws SQLException {
        return postgres ? List.of(requireNonNull(value(FAMILY, table)).split(",", -1)) : List.of(qualified(table));
    }

    /** From now on, the quoted table may not be emptied. */
    void noteLoad(String table, String label) throws SQLException {
        for (String part : parts(table)) loaders.putIfAbsent(part, label);
    }

    /** Empties a quoted table. In most other products, TRUNCATE cannot be rolled back. */
    void empty(String table) throws SQLException {
        for (String part : parts(table)) {
            if (loaders.containsKey(part))
                throw new SQLException("emptying " + table + " would discard what '" + loaders.get(part)
                        + "' has loaded in this phase; empty it once, before the first load, or else in a later phase");
        }
        execute((postgres ? "truncate table " : "delete from ") + table);
    }

    /** Not every product can release a savepoint, but PostgreSQL would nest them ever deeper. */
    void release(Savepoint savepoint) throws SQLException {
        if (postgres || h2) connection.releaseSavepoint(savepoint);
    }

    boolean commitsOnDefinition() throws SQLException {
        return facts.dataDefinitionCausesTransactionCommit();
    }

    void commit() throws SQLException {
        connection.commit();
        // H2 would write its commit to disk a moment later.
        if (h2) execute("checkpoint sync");
    }

    /** Ends the statement that another thread is waiting for, and with it the transaction. */
    void cancel() {
        try {
            if (postgres && !connection.isClosed())
                connection.unwrap(PGConnection.class).cancelQuery();
            connection.abort(Runnable::run);
        } catch (SQLException _) {
            // The connection is gone, which has the same effect.
        }
    }

    /** Drops all that is not committed. Some drivers would commit on closing; PostgreSQL's cannot roll back in a COPY. */
    @Override
    public void close() {
        try (connection) {
            if (!postgres) connection.rollback();
        } catch (SQLException _) {
            // The connection is gone, which has the same effect.
        }
    }
}
