package dev.abovo.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.Trait;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Reals;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A prepared statement, and the way from each field's value to its place there. */
final class BoundStatement {
    private static final LocalDateTime EPOCH = LocalDateTime.of(1900, 1, 1, 0, 0);
    private static final String INVALID_TEXT = "22021";

    private final Sql sql;
    private final Map<Integer, Column> columns;
    private final PreparedStatement statement;

    /** The columns that fields go to, as far as they are known. The statement closes with its connection. */
    BoundStatement(Database database, Sql sql, Map<Integer, Column> columns) throws SQLException {
        this.sql = sql;
        this.columns = columns;
        statement = sql.prepare(database);
    }

    PreparedStatement with(Values values, int row) throws SQLException {
        for (int i = 0; i < sql.arguments().size(); i++) {
            Sql.Argument argument = sql.arguments().get(i);
            int field = argument.field();
            if (field < 0) {
                statement.setString(i + 1, argument.value());
            } else {
                bind(i + 1, values.field(field), columns.get(field), Mem.word(values.column(field), row));
            }
        }
        return statement;
    }

    /** How many rows of the database each of these rows changed. */
    int[] executeBatch(Values values, int from, int to) throws SQLException {
        statement.clearBatch();
        for (int row = from; row < to; row++) with(values, row).addBatch();
        return statement.executeBatch();
    }

    private void bind(int place, Field field, @Nullable Column column, long word) throws SQLException {
        int type = sqlType(field.type(), column);
        if (word == Word.NULL) {
            statement.setNull(place, type);
            return;
        }
        switch (type) {
            case Types.VARBINARY -> statement.setBytes(place, Text.bytes(word));
            case Types.VARCHAR -> statement.setString(place, text(field, word));
            case Types.DOUBLE -> statement.setDouble(place, Reals.value(word));
            case Types.DATE -> statement.setObject(place, EPOCH.toLocalDate().plusDays(Numbers.digits(word)));
            case Types.TIMESTAMP -> statement.setObject(place, datetime(word));
            case Types.TIMESTAMP_WITH_TIMEZONE ->
                statement.setObject(place, datetime(word).atOffset(ZoneOffset.UTC));
            case Types.BOOLEAN -> statement.setBoolean(place, Decimals.signum(word) != 0);
            default -> bindNumber(place, word);
        }
    }

    private static int sqlType(FieldType type, @Nullable Column column) {
        int wanted = column == null ? Types.OTHER : column.type();
        return switch (type.kind()) {
            case STRING ->
                (column == null ? type.has(Trait.VOID) : column.isBinary()) ? Types.VARBINARY : Types.VARCHAR;
            case REAL -> Types.DOUBLE;
            case DATE -> Types.DATE;
            case DATETIME -> wanted == Types.TIMESTAMP_WITH_TIMEZONE ? wanted : Types.TIMESTAMP;
            default -> wanted == Types.BOOLEAN ? wanted : Types.NUMERIC;
        };
    }

    /** An index on whole numbers is of no use to a query that is given a decimal. */
    private void bindNumber(int place, long number) throws SQLException {
        BigDecimal value = Numbers.big(number);
        if (value.scale() == 0 && value.unscaledValue().bitLength() < Long.SIZE) {
            statement.setLong(place, value.longValue());
        } else {
            statement.setBigDecimal(place, value);
        }
    }

    private static LocalDateTime datetime(long word) {
        return EPOCH.plus(Numbers.digits(word), ChronoUnit.MICROS);
    }

    private static String text(Field field, long word) throws SQLException {
        if (Text.isAscii(Text.address(word), Text.length(word))) return Text.string(word);
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(Text.bytes(word))).toString();
        } catch (CharacterCodingException e) {
            throw new SQLException(
                    "field " + field.name() + ", value " + Quoting.quote(word) + " is not UTF-8 text", INVALID_TEXT, e);
        }
    }
}
