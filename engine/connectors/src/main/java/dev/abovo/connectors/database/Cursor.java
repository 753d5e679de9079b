package dev.abovo.connectors.database;

import java.sql.SQLException;

/** The rows of a query that is under way. */
interface Cursor {
    /** Adds the next row, or returns false at the end. */
    boolean next(TextRows into) throws SQLException;

    /** Adds rows while there is room. Returns false if it has met the end. */
    default boolean fill(TextRows rows) throws SQLException {
        while (!rows.isFull()) {
            if (!next(rows)) return false;
        }
        return true;
    }
}
