package dev.abovo.connectors.database;

import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Wiring;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** What a database's errors mean. */
public final class SqlErrors {
    /** Cardinality, data, constraint, trigger and view-check errors, those that triggers raise, and rows too large. */
    private static final Pattern ABOUT_A_ROW = Pattern.compile("(21|22|23|27|44|45)...|P0001|54000");

    private static final Pattern COPY_LINE = Pattern.compile("(?m)^COPY .*?, \\S+ (\\d+)");
    static final int MAX_REASON = 1000;

    private SqlErrors() {}

    /** Whether the row is to blame, and not the statement, the server or the connection. */
    static boolean isRefusal(SQLException error) {
        return ABOUT_A_ROW
                .matcher(String.valueOf(underlying(error).getSQLState()))
                .matches();
    }

    private static SQLException underlying(SQLException error) {
        return error instanceof BatchUpdateException && error.getNextException() != null
                ? error.getNextException()
                : error;
    }

    private static @Nullable ServerErrorMessage fromServer(SQLException error) {
        return underlying(error) instanceof PSQLException postgres ? postgres.getServerErrorMessage() : null;
    }

    /** One line, which is the same wherever in a batch the row stood. */
    public static String reason(SQLException error) {
        ServerErrorMessage server = fromServer(error);
        String reason = server == null
                ? String.valueOf(underlying(error).getMessage()).replaceFirst("(?s); SQL statement:.*", "")
                : server.getMessage() + (server.getDetail() == null ? "" : ": " + server.getDetail());
        reason = reason.replaceAll("\\p{Cntrl}+", " ");
        if (reason.codePoints().count() > MAX_REASON)
            reason = reason.substring(0, reason.offsetByCodePoints(0, MAX_REASON - 3)) + "...";
        return reason;
    }

    /** Such as {@code row 7}, counted from the start of a COPY. */
    static String row(SQLException error) {
        ServerErrorMessage server = fromServer(error);
        Matcher line = COPY_LINE.matcher(server == null ? "" : String.valueOf(server.getWhere()));
        return line.find() ? "row " + line.group(1) : "a row";
    }

    static JobFailure failure(Wiring wiring, SQLException error) {
        boolean lost = String.valueOf(underlying(error).getSQLState()).matches("08...|57P0.");
        return wiring.failure(
                lost
                        ? "the connection to the database was lost (" + reason(error)
                                + "); run the job again, and no row will be loaded twice"
                        : reason(error));
    }
}
