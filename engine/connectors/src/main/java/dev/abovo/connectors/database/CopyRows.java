package dev.abovo.connectors.database;

import static dev.abovo.connectors.database.Wire.EPOCH_DAYS;
import static dev.abovo.connectors.database.Wire.GROUP;
import static dev.abovo.connectors.database.Wire.NEGATIVE;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.Days;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's batch in the format of PostgreSQL's binary COPY. It is on the heap, where the driver wants it. */
final class CopyRows {
    /** The most bytes that a value other than text takes, with its length. */
    private static final int ROOM = 96;

    /** How a field's value is sent. */
    enum Form {
        TEXT,
        BOOLEAN,
        INT2,
        INT4,
        INT8,
        NUMERIC,
        FLOAT8,
        DATE,
        TIMESTAMP;

        /** Null if the server would have to convert the value. */
        static @Nullable Form of(Kind kind, String column) {
            return switch (column) {
                case "text", "varchar", "bpchar", "bytea", "json" -> kind == Kind.STRING ? TEXT : null;
                case "bool" -> kind.isExact() ? BOOLEAN : null;
                case "int2", "smallserial" -> kind.isExact() ? INT2 : null;
                case "int4", "serial" -> kind.isExact() ? INT4 : null;
                case "int8", "bigserial" -> kind.isExact() ? INT8 : null;
                case "numeric" -> kind.isExact() ? NUMERIC : null;
                case "float8" -> kind == Kind.REAL ? FLOAT8 : null;
                case "date" -> kind == Kind.DATE ? DATE : null;
                case "timestamp", "timestamptz" -> kind == Kind.DATETIME ? TIMESTAMP : null;
                default -> null;
            };
        }

        /** Notes the rows whose value is out of the range of a column of whole numbers. */
        void check(Values values, int field, List<Routine.Failure> failures) {
            int bits = this == INT2 ? Short.SIZE : this == INT4 ? Integer.SIZE : this == INT8 ? Long.SIZE : 0;
            long column = values.column(field);
            for (int row = 0; bits > 0 && row < values.size(); row++) {
                long number = Mem.word(column, row);
                if (number != Word.NULL && bitLength(number) >= bits)
                    failures.add(new Routine.Failure(
                            row,
                            new RecordError(Decimals.show(number), "out of range for its column of " + bits + " bits")
                                    .in(values.field(field).name())));
            }
        }
    }

    private final List<Integer> fields;
    private final Form[] forms;
    private final short[] groups = new short[ROOM / 2];
    private ByteBuffer buffer = ByteBuffer.allocate(16 << 10);
    private int[] starts = new int[1];

    CopyRows(List<Integer> fields, List<Form> forms) {
        this.fields = fields;
        this.forms = forms.toArray(new Form[0]);
    }

    byte[] bytes() {
        return buffer.array();
    }

    int start(int row) {
        return starts[row];
    }

    void encode(Values values) {
        long[] columns = fields.stream().mapToLong(values::column).toArray();
        if (starts.length <= values.size()) starts = new int[2 * values.size()];
        buffer.clear();
        for (int row = 0; row < values.size(); row++) {
            encode(columns, row);
            starts[row + 1] = buffer.position();
        }
    }

    private void encode(long[] columns, int row) {
        reserve(0);
        buffer.putShort((short) forms.length);
        for (int i = 0; i < forms.length; i++) {
            long word = Mem.word(columns[i], row);
            if (word == Word.NULL) {
                buffer.putInt(-1);
                continue;
            }
            switch (forms[i]) {
                case TEXT -> putText(word);
                case BOOLEAN -> buffer.putInt(1).put((byte) (Decimals.signum(word) == 0 ? 0 : 1));
                case INT2 -> buffer.putInt(2).putShort((short) whole(word));
                case INT4 -> buffer.putInt(4).putInt((int) whole(word));
                case INT8 -> buffer.putInt(8).putLong(whole(word));
                case NUMERIC -> putNumeric(word);
                case FLOAT8 -> buffer.putInt(8).putDouble(Reals.value(word));
                case DATE -> buffer.putInt(4).putInt((int) (Numbers.digits(word) - EPOCH_DAYS));
                case TIMESTAMP -> buffer.putInt(8).putLong(Numbers.digits(word) - EPOCH_DAYS * Days.MICROS);
            }
        }
    }

    /** Makes room for a text, and for a whole row of other values. */
    private void reserve(int textBytes) {
        int needed = textBytes + ROOM * forms.length;
        if (buffer.remaining() < needed)
            buffer = ByteBuffer.allocate(buffer.capacity() / 2 * 3 + needed).put(buffer.flip());
    }

    private void putText(long text) {
        int length = Text.length(text);
        long address = Text.address(text);
        reserve(length);
        int start = buffer.putInt(length).position();
        for (int at = 0; at < length; at += 8) buffer.putLong(start + at, Long.reverseBytes(Mem.getLong(address + at)));
        buffer.position(start + length);
    }

    private static int bitLength(long number) {
        if (Numbers.scale(number) != 0) return rounded(number).bitLength();
        return Long.SIZE - Long.numberOfLeadingZeros(Numbers.digits(number) ^ number >> 63);
    }

    private static long whole(long number) {
        return Numbers.scale(number) == 0
                ? Numbers.digits(number)
                : rounded(number).longValue();
    }

    /** As an INSERT would round it. */
    private static BigInteger rounded(long number) {
        return Numbers.big(number).setScale(0, RoundingMode.HALF_UP).unscaledValue();
    }

    /** A count of groups, the first one's power of 10,000, a sign, a scale, and groups of four digits that meet at the point. */
    private void putNumeric(long number) {
        boolean wide = Word.isWide(number);
        int scale = wide ? Numbers.big(number).scale() : Numbers.scale(number);
        int count = wide
                ? group(Numbers.big(number).unscaledValue().abs(), -scale & 3)
                : group(Math.abs(Numbers.digits(number)), -scale & 3);
        buffer.putInt(8 + 2 * count)
                .putShort((short) count)
                .putShort((short) (count - (scale + 3) / 4 - 1))
                .putShort((short) (Decimals.signum(number) < 0 ? NEGATIVE : 0))
                .putShort((short) scale);
        while (count > 0) buffer.putShort(groups[--count]);
    }

    /** Fills the groups from the last, with some zeros after the digits, and returns their number. */
    private int group(long digits, int zeros) {
        long lastDigits = Numbers.powerOfTen(4 - zeros);
        groups[0] = (short) (digits % lastDigits * Numbers.powerOfTen(zeros));
        int count = 1;
        for (long rest = digits / lastDigits; rest > 0; rest /= GROUP) groups[count++] = (short) (rest % GROUP);
        return count;
    }

    private int group(BigInteger digits, int zeros) {
        BigInteger base = BigInteger.valueOf(GROUP);
        int count = 0;
        for (BigInteger rest = digits.multiply(BigInteger.TEN.pow(zeros)); rest.signum() > 0; rest = rest.divide(base))
            groups[count++] = rest.mod(base).shortValue();
        return count;
    }
}
