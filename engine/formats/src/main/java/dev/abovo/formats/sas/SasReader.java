package dev.abovo.formats.sas;

import com.epam.parso.Column;
import com.epam.parso.SasFileReader;
import com.epam.parso.date.OutputDateType;
import com.epam.parso.impl.SasFileReaderImpl;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Days;
import dev.abovo.dml.value.Reals;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.InputBytes;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.Names;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.columnar.ColumnRows;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.formats.columnar.Decoding;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a sas7bdat file. Its numbers are reals, unless their display format says that they are dates. */
public final class SasReader {
    private static final String KIND = "a SAS data set";
    private static final int MAX_ROWS = 4096;
    private static final long EPOCH_DAYS = -3653;
    private static final Pattern DATES = Pattern.compile(
            "DATE|DAY|(DDMMYY|MMDDYY|YYMMDD|MMYY|YYMM|YYQ)[BCDNPS]?|[BE]8601DA|IS8601DA|JULIAN|MONNAME|MONTH|MONYY|WEEKDAT[EX]|WEEKDAY|WORDDAT[EX]|YEAR|YYMON");
    private static final Pattern MOMENTS =
            Pattern.compile("DATETIME|DATEAMPM|DT(DATE|MONYY|WKDATX|YEAR)|MDYAMPM|([BE]|IS)8601D[NTXZ]");

    private final String name;
    private final SasFileReader file;
    private final RecordType format;
    private long rowsRead;

    private SasReader(InputBytes input) throws IOException {
        name = input.name();
        file = new SasFileReaderImpl(
                new BufferedInputStream(Channels.newInputStream(input.stream())), null, OutputDateType.SAS_VALUE);
        Damage.unless(
                !file.getColumns().isEmpty()
                        && file.getColumns().size()
                                == file.getSasFileProperties().getColumnsCount(),
                "its columns cannot all be found");
        Damage.unless(file.getSasFileProperties().getRowCount() >= 0, "it does not say how many rows it has");
        Names names = new Names();
        format = LooseFormat.described(file.getColumns().stream()
                .map(column -> LooseFormat.nullable(names.next(column.getName()), type(column)))
                .toList());
    }

    public static SasReader open(InputBytes input) {
        return Damage.guarded(input.name(), KIND, () -> new SasReader(input));
    }

    private static FieldType type(Column column) {
        if (column.getType() == String.class) return FieldType.STRING;
        String display = column.getFormat().getName().toUpperCase(Locale.ROOT).replaceFirst("\\d*\\.?\\d*$", "");
        return DATES.matcher(display).matches()
                ? FieldType.DATE
                : MOMENTS.matcher(display).matches() ? FieldType.DATETIME : FieldType.REAL;
    }

    public RecordType format() {
        return format;
    }

    public BatchReader batches(RecordCodec codec) {
        long rowBytes = Math.max(1, file.getSasFileProperties().getRowLength());
        return new BatchReader() {
            @Override
            public @Nullable Piece next(Scratch scratch, int bytes) {
                List<Object[]> rows = Damage.guarded(name, KIND, () -> rows(Math.clamp(bytes / rowBytes, 1, MAX_ROWS)));
                if (rows.isEmpty()) return null;
                return new ColumnRows(codec, scratch, rows.size()) {
                    @Override
                    protected long[] columns() {
                        return IntStream.range(0, format.size())
                                .mapToLong(field -> column(scratch, rows, field))
                                .toArray();
                    }
                };
            }

            @Override
            public long position() {
                return rowsRead * rowBytes;
            }
        };
    }

    /** The library gives null both for a deleted row and at the end of a file that is cut short, so rows are counted. */
    private List<Object[]> rows(int most) throws IOException {
        List<Object[]> rows = new ArrayList<>();
        while (rows.size() < most && rowsRead < file.getSasFileProperties().getRowCount()) {
            Object[] row = file.readNext();
            rowsRead++;
            Damage.unless(
                    row != null || ++missing <= file.getSasFileProperties().getDeletedRowCount(),
                    "it has fewer rows than its header says");
            if (row != null) rows.add(row);
        }
        return rows;
    }

    private long missing;

    private long column(Scratch scratch, List<Object[]> rows, int field) {
        Kind kind = format.field(field).type().kind();
        Decoding moments = kind == Kind.DATE ? Decoding.date(1) : Decoding.timestamp(6);
        long words = scratch.column(rows.size());
        for (int row = 0; row < rows.size(); row++) {
            Object value = rows.get(row)[field];
            if (!(value instanceof Number number)) {
                Mem.setWord(
                        words,
                        row,
                        value == null && kind != Kind.STRING
                                ? Word.NULL
                                : Text.of(scratch, Objects.toString(value, "")));
            } else if (kind == Kind.REAL) {
                Mem.setWord(words, row, Reals.word(number.doubleValue()));
            } else {
                Mem.setWord(
                        words,
                        row,
                        kind == Kind.DATE
                                ? (long) Math.floor(number.doubleValue()) + EPOCH_DAYS
                                : Math.round(number.doubleValue() * 1e6) + EPOCH_DAYS * Days.MICROS);
                moments.kernel().apply(scratch, words + 8L * row, 1);
            }
        }
        return words;
    }
}
