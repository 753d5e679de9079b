package dev.abovo.connectors.database;

import dev.abovo.dml.type.Field;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.postgresql.copy.CopyOut;

/** Reads a result through PostgreSQL's binary COPY, which sends each row as one message. */
final class CopyCursor implements Cursor {
    /** @param select the start of a query, up to its table, that gives each field's column in the form of its wire */
    record Selection(String select, List<Wire> wires) {
        /** With {@code asText}, no value comes in a binary form. */
        static Selection of(Database database, List<Field> fields, List<Column> all, boolean asText)
                throws SQLException {
            StringJoiner list = new StringJoiner(", ", "select ", " from ");
            List<Wire> wires = new ArrayList<>();
            for (Column column : Column.matching(fields, all)) {
                Wire wire = asText
                        ? Wire.TEXT
                        : Wire.of(fields.get(wires.size()).type().kind(), column);
                wires.add(wire);
                list.add(expression(database.quote(column.name()), column.typeName(), wire));
            }
            return new Selection(list.toString(), wires);
        }

        /** A cast to text would drop the blanks of a char(n), and add a mask to an address. */
        private static String expression(String name, String type, Wire wire) {
            String cast = wire == Wire.TEXT ? "::text" : "";
            return switch (type) {
                case "bytea", "bpchar", "varchar" -> name;
                case "inet" -> "abbrev(" + name + ")";
                case "bool" -> name + "::int" + cast;
                case "money" -> name + "::numeric" + cast;
                default -> name + cast;
            };
        }
    }

    private final CopyOut copy;
    private final List<Wire> wires;
    private int header = CopyLoad.HEADER.length;

    CopyCursor(Database database, Selection selection, String from) throws SQLException {
        copy = database.copy().copyOut("copy (" + selection.select() + from + ") to stdout (format binary)");
        wires = selection.wires();
    }

    @Override
    public boolean fill(TextRows rows) throws SQLException {
        rows.arriveAs(wires);
        return Cursor.super.fill(rows);
    }

    @Override
    public boolean next(TextRows into) throws SQLException {
        for (byte[] message; (message = copy.readFromCopy()) != null; ) {
            long start = into.keep(message);
            long at = start + header + Short.BYTES;
            header = 0;
            // Only the trailer has nothing after its count of values.
            if (at < start + message.length) {
                split(at, start + message.length, into);
                return true;
            }
        }
        return false;
    }

    private void split(long start, long end, TextRows into) throws SQLException {
        long at = start;
        for (int column = 0, count = wires.size(); column < count; column++) {
            int length = Integer.reverseBytes(Mem.getInt(at));
            long value = at + Integer.BYTES;
            at = value + Math.max(length, 0);
            if (at > end) throw new SQLException("the server sent a row that is cut short");
            into.set(column, length < 0 ? Word.NULL : Text.of(into.scratch(), value, length));
        }
        into.endRow();
    }
}
