package dev.abovo.conformance;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.UUID;

/** An empty database, which a sandbox's plans reach as {@code db.dbc}, and tests through plain JDBC. */
record PostgresOrH2(String url) {
    static PostgresOrH2 in(Sandbox sandbox, String product) throws Exception {
        PostgresOrH2 database = new PostgresOrH2(
                product.equals("h2")
                        ? "jdbc:h2:mem:" + UUID.randomUUID() + ";DB_CLOSE_DELAY=-1"
                        : Postgres.shared().newSchema());
        sandbox.put("password.txt", Postgres.PASSWORD + "\n");
        sandbox.put("db.dbc", database.url + "\nuser: abovo\npassword_file: password.txt\nlock_timeout: 20\n");
        return database;
    }

    Connection connect() throws SQLException {
        return DriverManager.getConnection(url, "abovo", Postgres.PASSWORD);
    }

    void execute(String sql) throws SQLException {
        try (Connection connection = connect()) {
            connection.createStatement().execute(sql);
        }
    }

    /** Each row's values, joined by commas. */
    List<String> rows(String query) throws SQLException {
        try (Connection connection = connect();
                ResultSet result = connection.createStatement().executeQuery(query)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner(",");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) row.add(result.getString(i));
                rows.add(row.toString());
            }
            return rows;
        }
    }
}
