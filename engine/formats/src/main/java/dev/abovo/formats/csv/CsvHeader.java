package dev.abovo.formats.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Chunker;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.Names;
import dev.abovo.formats.TextCharsets;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The top of a CSV file: its delimiter and the names of its columns.
 *
 * @param rows the title, empty and header rows that stood before the data
 */
record CsvHeader(CsvDialect dialect, List<String> names, long rows) {
    private static final int MAX_TITLE_ROWS = 10;
    private static final int MAX_BYTES = 1 << 20;
    private static final int MAX_COLUMNS = 10_000;
    private static final String DELIMITERS = ",;\t|";

    /** Reads up to the first row of data. With no {@code wanted} names, the first row that is not empty is the header. */
    static CsvHeader read(String file, Chunker text, CsvDialect given, List<String> wanted, Scratch scratch)
            throws IOException {
        Chunk top = text.peek(16);
        String start = new String(Mem.read(top.address(), Math.min(top.length(), 16)), ISO_8859_1);
        if (!start.toLowerCase(Locale.ROOT).contains("sep=")) return find(file, text, given, wanted, scratch);
        // Excel's way to name the delimiter.
        Matcher line = Pattern.compile("(?i)(\"?)sep=([\t -~])\\1\r?\n").matcher(start);
        if (!line.lookingAt()) return find(file, text, given, wanted, scratch);
        text.advance(line.end());
        CsvDialect dialect = given.delimiter() == CsvDialect.UNSAID
                ? given.withDelimiter(line.group(2).charAt(0))
                : given;
        CsvHeader header = find(file, text, dialect, wanted, scratch);
        return new CsvHeader(header.dialect(), header.names(), header.rows() + 1);
    }

    private static CsvHeader find(String file, Chunker text, CsvDialect given, List<String> wanted, Scratch scratch)
            throws IOException {
        for (int bytes = 16 << 10; ; bytes *= 4) {
            Chunk top = text.peek(bytes);
            boolean all = top.length() < bytes || bytes >= MAX_BYTES;
            Candidate best = null;
            for (int delimiter : given.delimiter() == CsvDialect.UNSAID
                    ? DELIMITERS.chars().toArray()
                    : new int[] {given.delimiter()}) {
                Candidate candidate = best(given.withDelimiter(delimiter), top, wanted, scratch);
                if (candidate != null && (best == null || candidate.beats(best))) best = candidate;
            }
            boolean found = best != null && (!given.header() || best.matches() == wanted.size());
            if (!found && !all) continue;
            if (best == null) return ofNoRow(file, given, top);
            if (best.header().names().size() > MAX_COLUMNS)
                throw new JobFailure(file + " has more than " + MAX_COLUMNS + " columns");
            if (String.join("", best.header().names()).indexOf('\r') >= 0
                    && Text.find(top.address(), top.end(), '\n') >= top.end() - 1)
                throw new JobFailure(file + " ends its lines with CR alone; save it with LF or CRLF");
            if (!given.header())
                return new CsvHeader(
                        best.header().dialect(),
                        Collections.nCopies(best.header().names().size(), ""),
                        0);
            if (!TextCharsets.isUtf8(top.address(), (int) (best.end() - top.address())))
                throw new JobFailure(
                        "the header of " + file + " is not UTF-8 text; set 'charset', for instance to windows-1252");
            if (!found) throw best.header().lacking(file, wanted);
            text.advance(best.end() - top.address());
            return best.header();
        }
    }

    private static CsvHeader ofNoRow(String file, CsvDialect given, Chunk top) {
        if (!Text.string(Text.ofShort(top.address(), Math.min(top.length(), 4096)))
                .isBlank())
            throw new JobFailure("the first row of " + file
                    + " does not end; check its quotes, and that its lines end in LF or CRLF");
        return new CsvHeader(given.withDelimiter(','), List.of(), 0);
    }

    private record Candidate(CsvHeader header, int matches, long end) {
        boolean beats(Candidate other) {
            return matches != other.matches ? matches > other.matches : header.names.size() > other.header.names.size();
        }
    }

    private static @Nullable Candidate best(CsvDialect dialect, Chunk top, List<String> wanted, Scratch scratch) {
        Candidate best = null;
        long at = top.address();
        for (int rows = 1, titles = 0; at < top.end() && titles <= MAX_TITLE_ROWS; rows++) {
            long end = dialect.afterRow(at, at + 1, top.end());
            if (end == at) break;
            List<String> cells = cells(dialect, at, end - 1, scratch);
            at = end;
            if (String.join("", cells).chars().allMatch(c -> c == ' ' || DELIMITERS.indexOf(c) >= 0)
                    && (dialect.header() || cells.size() == 1)) continue;
            Set<String> keys = new HashSet<>(cells.stream().map(Names::key).toList());
            int matches = dialect.header()
                    ? (int) wanted.stream()
                            .filter(name -> keys.contains(Names.key(name)))
                            .count()
                    : 0;
            if (best == null || matches > best.matches())
                best = new Candidate(new CsvHeader(dialect, cells, rows), matches, end);
            if (!dialect.header() || matches == wanted.size()) break;
            titles++;
        }
        return best;
    }

    private static List<String> cells(CsvDialect dialect, long start, long lineEnd, Scratch scratch) {
        long end = lineEnd > start && Mem.getByte(lineEnd - 1) == '\r' ? lineEnd - 1 : lineEnd;
        List<String> cells = new ArrayList<>();
        for (long at = start; at <= end; ) {
            long closed =
                    at < end && Mem.getUnsignedByte(at) == dialect.quote() ? dialect.afterQuoted(at, lineEnd + 1) : at;
            long next = Text.find(closed, end, dialect.delimiter());
            cells.add(Text.string(
                            closed > at && closed == next
                                    ? dialect.unescaped(scratch, at + 1, closed - 1)
                                    : Text.of(scratch, at, next - at))
                    .strip());
            at = next + 1;
        }
        return cells;
    }

    private JobFailure lacking(String file, List<String> wanted) {
        List<String> missing =
                wanted.stream().filter(name -> Names.find(names, name) == -1).toList();
        return new JobFailure(file + " has no header row with " + String.join(", ", missing) + "; the nearest is "
                + Quoting.quote(String.join(Character.toString(dialect.delimiter()), names)
                        .getBytes(UTF_8))
                + ". Correct the format or the 'delimiter', or say 'header: false' if it has none");
    }

    /** Every column as text that may be NULL. */
    RecordType format() {
        Names fields = new Names();
        return LooseFormat.described(names.stream()
                .map(name -> LooseFormat.nullable(fields.next(name), FieldType.STRING))
                .toList());
    }
}
