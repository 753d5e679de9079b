package dev.abovo.connectors.database;

import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.postgresql.copy.CopyOut;

/** Reads a result through PostgreSQL's COPY, in its text format. */
final class CopyCursor implements Cursor {
    private static final String ESCAPES = "bfnrtv";
    private static final String ESCAPED = "\b\f\n\r\t\013";

    private final CopyOut copy;
    private final int columnCount;

    CopyCursor(Database database, String query, int columnCount) throws SQLException {
        copy = database.copy().copyOut("copy (" + query + ") to stdout");
        this.columnCount = columnCount;
    }

    /** The start of a query that gives these columns as {@link TextRows} spells them; null if COPY cannot. */
    static @Nullable String select(Database database, List<Column> columns) throws SQLException {
        if (!database.isPostgres() || columns.stream().anyMatch(Column::isBinary)) return null;
        StringJoiner list = new StringJoiner(", ", "select ", " from ");
        for (Column column : columns)
            list.add(database.quote(column.name())
                    + (column.type() == Types.BOOLEAN ? "::int" : column.isMoney() ? "::numeric" : ""));
        return list.toString();
    }

    @Override
    public boolean next(TextRows into) throws SQLException {
        byte[] line = copy.readFromCopy();
        if (line == null) return false;
        long at = into.keep(line);
        long lineEnd = at + line.length - 1;
        boolean escapes = Text.find(at, lineEnd, '\\') < lineEnd;
        for (int column = 0; column < columnCount; column++) {
            long end = Text.find(at, lineEnd, '\t');
            into.set(column, escapes ? unescaped(into.scratch(), at, end) : Text.of(into.scratch(), at, end - at));
            at = end + 1;
        }
        into.endRow();
        return true;
    }

    /** Works in place. The server writes no octal or hex escapes. */
    private static long unescaped(Scratch scratch, long start, long end) {
        long to = Text.find(start, end, '\\');
        if (to == start && end - start == 2 && Mem.getByte(start + 1) == 'N') return Word.NULL;
        for (long from = to; from < end; from++) {
            int value = Mem.getByte(from);
            if (value == '\\') {
                value = Mem.getByte(++from);
                if (ESCAPES.indexOf(value) >= 0) value = ESCAPED.charAt(ESCAPES.indexOf(value));
            }
            Mem.putByte(to++, value);
        }
        return Text.of(scratch, start, to - start);
    }
}
