package dev.abovo.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.value.Decimals;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.MathContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;

/** Reads a result through any JDBC driver. */
final class JdbcCursor implements Cursor {
    static final int FETCH_ROWS = 1000;

    private final ResultSet result;
    private final Selection selection;

    /** The column of each field, its number in the result, and the decimal places of PostgreSQL's money. */
    record Selection(List<Column> columns, int[] numbers, int moneyScale) {
        static Selection of(ResultSet result, List<Field> fields) throws SQLException {
            List<Column> all = Column.of(result.getMetaData());
            List<Column> columns = Column.matching(fields, all);
            return new Selection(
                    columns,
                    columns.stream().mapToInt(column -> all.indexOf(column) + 1).toArray(),
                    columns.stream().anyMatch(Column::isMoney) ? moneyScale(result) : 0);
        }

        private static int moneyScale(ResultSet result) throws SQLException {
            Connection connection = result.getStatement().getConnection();
            if (!connection.isWrapperFor(PGConnection.class)) return -1;
            try (Statement statement = connection.createStatement();
                    ResultSet scale = statement.executeQuery("select scale(1::money::numeric)")) {
                scale.next();
                return scale.getInt(1);
            }
        }
    }

    JdbcCursor(ResultSet result, Selection selection) {
        this.result = result;
        this.selection = selection;
    }

    /** The statement closes with its connection. */
    static Cursor open(Database database, Sql query, List<Field> fields) throws SQLException {
        PreparedStatement statement = query.prepare(database);
        statement.setFetchSize(FETCH_ROWS);
        ResultSet result = statement.executeQuery();
        return new JdbcCursor(result, Selection.of(result, fields));
    }

    @Override
    public boolean next(TextRows into) throws SQLException {
        if (!result.next()) return false;
        for (int i = 0; i < selection.numbers().length; i++) {
            byte[] bytes = bytes(selection.columns().get(i), selection.numbers()[i]);
            into.set(i, bytes == null ? Word.NULL : Text.of(into.scratch(), into.keep(bytes), bytes.length));
        }
        into.endRow();
        return true;
    }

    private byte @Nullable [] bytes(Column column, int number) throws SQLException {
        if (column.isBinary()) return result.getBytes(number);
        Object value = switch (column.type()) {
            case Types.BOOLEAN -> result.getBoolean(number) ? "1" : "0";
            case Types.NUMERIC, Types.DECIMAL ->
                column.isMoney() && selection.moneyScale() >= 0
                        ? money(result.getString(number))
                        : result.getObject(number);
            case Types.DATE -> result.getObject(number, LocalDate.class);
            case Types.TIMESTAMP -> result.getObject(number, LocalDateTime.class);
            case Types.TIMESTAMP_WITH_TIMEZONE -> result.getObject(number, OffsetDateTime.class);
            default -> result.getString(number);
        };
        return value == null || result.wasNull() ? null : spelling(value).getBytes(UTF_8);
    }

    /** The server spells money in its locale, such as {@code -$1,234.50}, but always with every decimal place. */
    private @Nullable BigDecimal money(@Nullable String text) {
        if (text == null) return null;
        BigDecimal amount = new BigDecimal(text.replaceAll("\\D", "")).movePointLeft(selection.moneyScale());
        return text.contains("-") || text.contains("(") ? amount.negate() : amount;
    }

    private static String spelling(Object value) {
        return switch (value) {
            case BigDecimal number ->
                (number.scale() > Decimals.MAX_DIGITS
                                ? number.round(new MathContext(Decimals.MAX_DIGITS))
                                        .stripTrailingZeros()
                                : number)
                        .toPlainString();
            case LocalDateTime time -> time.toLocalDate() + " " + DateTimeFormatter.ISO_LOCAL_TIME.format(time);
            case OffsetDateTime time
            when Math.abs(time.getYear()) <= 10_000 ->
                spelling(time.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime()) + "+00";
            default -> value.toString();
        };
    }
}
