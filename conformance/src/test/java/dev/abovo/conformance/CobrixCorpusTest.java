package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.formats.Names;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Cobrix's public mainframe files: each expected value, against that of the same record and field. */
class CobrixCorpusTest {
    private static final String LITTLE = "framing rdw rdw-order little rdw-length excludes-header";
    private static final String BIG = "framing rdw rdw-length excludes-header";

    /** Columns that Cobrix adds: numbers of records, groups given again as text, and raw bytes. */
    private static final String ADDED = "fileid|recordid|recordbytelength|segid\\d|(name|accountno)nt|.*debug";

    /** Binary numbers of more than 18 digits, which DML has as bytes, with their decimal places. */
    private static final Map<String, Integer> LONG_BINARY =
            Map.of("nums?bins?int1[234]", 0, "nums?bindec09", 2, "nums?bindec10", 10);

    /** Edited pictures that end in a sign, or overpunch one after a point, which DML has as text. */
    private static final String EDITED = "exnum(int04|dec0[23])|numstredec0[3-6]";

    /** What Cobrix makes of text. */
    enum Table {
        /** Trimmed, with blanks for all but printable ASCII. */
        PLAIN,
        /** Trimmed, with blanks for control characters, but for NL, and LF for CR. */
        PRINTABLE,
        /** Trimmed, and without the control characters of ASCII. */
        LATIN,
        /** The same, with the replacement character for all but ASCII. */
        ASCII,
        /** Not trimmed. Control characters have places of Cobrix's own, so one of them only has to meet another or a blank. */
        FULL;

        boolean gives(String own, String wanted) {
            return switch (this) {
                case PLAIN -> own.replaceAll("[^ -~]", " ").trim().equals(wanted);
                case PRINTABLE ->
                    own.replaceAll("[\\p{Cc}&&[^\r\\x85]]", " ")
                            .replace('\r', '\n')
                            .trim()
                            .equals(wanted);
                case LATIN -> own.replaceAll("[\0-\37]", "").trim().equals(wanted);
                case ASCII -> LATIN.gives(own.replaceAll("\\P{ASCII}", "\ufffd"), wanted);
                case FULL -> differOnlyInControls(own, wanted);
            };
        }

        private static boolean differOnlyInControls(String own, String wanted) {
            return own.length() == wanted.length()
                    && IntStream.range(0, own.length())
                            .allMatch(at -> own.charAt(at) == wanted.charAt(at)
                                    || (Character.isISOControl(own.charAt(at))
                                            && (wanted.charAt(at) == ' '
                                                    || Character.isISOControl(wanted.charAt(at)))));
        }
    }

    private Path corpus;
    private Sandbox sandbox;

    @BeforeEach
    void findCorpus(@TempDir Path folder) {
        corpus = FileValues.corpus("cobrix");
        sandbox = new Sandbox(folder);
    }

    /** The columns: expected file, copybook, data, its records, the table, the fields that the result is sorted by, and keys. */
    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "test1_expected/test1, test1_copybook, test1_data/*, 10, PLAIN, '', occurs full",
        "test3_expected/test3, test3_copybook, test3_data/*, 1000, PLAIN, '', ''",
        "test3_expected/test3_trim_none, test3_copybook, test3_data/*, 1000, FULL, '', ''",
        "test4_expected/test4, test4_copybook, test4_data/*, 1000, ASCII, '', charset ISO-8859-1 " + LITTLE,
        "test4_expected/test4a, test4_copybook, test4a_data/*, 1000, LATIN, '', charset ISO-8859-1 " + LITTLE,
        "test5_expected/test5, test5_copybook, test5_data/*, 1000, PLAIN, '', " + LITTLE,
        "test5_expected/test5b, test5_copybook, test5b_data/*, 1000, PLAIN, '', " + BIG,
        "test5_expected/test5d, test5d_copybook, test5b_data/*, 1000, PLAIN, '', length-field RECORD-LENGTH length-extra 4",
        "test6_expected/test6, test6_copybook, test6_data/*, 100, PLAIN, id, floats ieee",
        "test7_expected/test7, test7_fillers, test7_data/*, 1000, PLAIN, amount, ''",
        "test8_expected/test8_printable, test8_copybook, test8_data/*, 1000, PLAIN, '', ''",
        "test8_expected/test8_non_printable, test8_copybook, test8_data/*, 1000, FULL, '', ''",
        "test9_expected/test9_cp037, test9_copybook, test9_data/*, 1000, PRINTABLE, '', ''",
        "test9_expected/test9_cp037_ext, test9_copybook, test9_data/*, 1000, FULL, '', ''",
        "test9_expected/test9_cp1140, test9_copybook, test9_data/*, 1000, FULL, '', charset IBM01140",
        "test9_expected/test9_cp1141, test9_copybook, test9_data/*, 1000, FULL, '', charset IBM01141",
        "test9_expected/test9_cp1148, test9_copybook, test9_data/*, 1000, FULL, '', charset IBM01148",
        "test9_expected/test9_cp273, test9_copybook, test9_data/*, 1000, FULL, '', charset IBM273",
        "test9_expected/test9_cp500, test9_copybook, test9_data/*, 1000, FULL, '', charset IBM500",
        "test10_expected/test10, test10_copybook, test10_data/*, 1, PLAIN, '', charset US-ASCII",
        "test12_expected/test12, test12_copybook, test12_data/*, 1, PLAIN, '', charset US-ASCII",
        "test13_expected/test13a, test13a_file_header_footer, test13a_data/*, 50, PLAIN, company_id amount, header-bytes 10 trailer-bytes 12",
        "test13_expected/test13b, test13b_vrl_file_headers, test13b_data/*, 20, PLAIN, '', header-bytes 100 trailer-bytes 120 "
                + BIG,
        "test14_expected/test14, test14_copybook, test14_data/*, 100, PLAIN, '', framing rdw rdw-order little",
        "test15_expected/test15, test15_copybook, test15_data/*/*, 20, PLAIN, id, occurs full",
        "test16_expected/test16, test16_fix_len_segments, test16_data/*, 50, PLAIN, '', ''",
        "test17_expected/test17a, test17_hierarchical, test17/*, 951, PLAIN, '', " + LITTLE,
        "test19_display_num_expected/test19, test19_display_num, test19_display_num/*, 7, PLAIN, '', ''",
        "test21_expected/test21, test21_copybook, test21_data/*, 5, PLAIN, '', charset US-ASCII framing none",
        "test24_expected/test24, test24_copybook, test24_data/*, 100, PLAIN, id, floats ieee"
    })
    void filesGiveCobrixsValues(
            String expected, String copybook, String data, int records, Table table, String order, String keys)
            throws IOException {
        List<Map<String, Object>> read = read(corpus.resolve(copybook + ".cob"), data, keys);
        assertThat(read).hasSize(records);
        compare(expected, sorted(read, order), table);
    }

    @ParameterizedTest
    @CsvSource({"*.dat", "*.gz", "*.bz2"})
    void compressedFilesGiveThemToo(String file) throws IOException {
        List<Map<String, Object>> read =
                read(corpus.resolve("test40_copybook.cob"), "test40_data/" + file, "floats ieee");
        assertThat(read).hasSize(100);
        compare("test40_expected/test40", sorted(read, "id"), Table.PLAIN);
    }

    @Test
    void bytesAroundEachRecordAreFillers() throws IOException {
        String entries = Files.readString(corpus.resolve("test1a_copybook.cob"));
        sandbox.put(
                "r.cpy",
                entries.replace("01  RECORD.", "01  RECORD. 05 FILLER PIC X(2).")
                        + "\n           05 FILLER PIC X(27).");
        List<Map<String, Object>> read = read(sandbox.path("r.cpy"), "test1_data/*", "occurs full");
        assertThat(read).hasSize(10);
        compare("test1a_expected/test1a", read, Table.PLAIN);
    }

    /** COBOL counts only by numbers, so this takes DML. */
    @ParameterizedTest
    @CsvSource({"data.dat, 0", "data2.dat, 1"})
    void countsMayFollowFromALetter(String file, int full) throws IOException {
        sandbox.put("r.dml", """
                record
                  decimal(1) id;
                  string(1) field;
                  record string(1) val1; end[if (field == "A") 0 else 1] detail1;
                  void(FULL * (2 - length_of(detail1))) filler_1 = "";
                  record string(1) val2; end[if (field == "A") 1 else 2] detail2;
                  void(FULL * (2 - length_of(detail2))) filler_2 = "";
                end""".replace("FULL", Integer.toString(full)));
        List<Map<String, Object>> read = read(sandbox.path("r.dml"), "test25_data/" + file, "");
        assertThat(read).hasSize(2);
        compare("test25_expected/test25", read, Table.PLAIN);
    }

    private List<Map<String, Object>> read(Path format, String data, String keys) {
        String[] all = Stream.concat(Stream.of("format", format.toString()), words(keys))
                .toArray(String[]::new);
        return FileValues.read(sandbox, corpus.resolve(data), all);
    }

    private static Stream<String> words(String text) {
        return Stream.of(text.split(" ")).filter(word -> !word.isEmpty());
    }

    private static List<Map<String, Object>> sorted(List<Map<String, Object>> records, String fields) {
        Comparator<Map<String, Object>> order = (_, _) -> 0;
        for (String field : words(fields).toList())
            order = order.thenComparing((left, right) -> left.get(field) instanceof BigDecimal number
                    ? number.compareTo((BigDecimal) right.get(field))
                    : left.get(field).toString().compareTo(right.get(field).toString()));
        return records.stream().sorted(order).toList();
    }

    private void compare(String file, List<Map<String, Object>> read, Table table) throws IOException {
        List<?> expected = FileValues.json(Files.readAllBytes(corpus.resolve(file + ".txt")));
        List<?> records = expected.getFirst() instanceof List<?> all ? all : expected;
        Map<String, String> differences = new TreeMap<>();
        for (int i = 0; i < records.size(); i++) {
            Map<List<String>, Object> own = leaves(List.of(), read.get(i), new LinkedHashMap<>());
            int number = i + 1;
            leaves(List.of(), records.get(i), new LinkedHashMap<>()).forEach((path, wanted) -> {
                List<String> match = own.keySet().stream()
                        .filter(mine -> isSameField(mine, path))
                        .max(Comparator.comparingInt(List::size))
                        .orElse(path);
                if (!own.containsKey(match) && path.getLast().matches(ADDED)) return;
                Object value = own.remove(match);
                if (!same(path.getLast(), value, wanted, table) && !isGuess(file, number, path.getLast(), value))
                    differences.putIfAbsent(
                            path.getLast(), "record " + number + " has <" + value + "> for <" + wanted + ">");
            });
            // Cobrix leaves out what is not valid, and the views of other segments.
            own.forEach((path, value) -> {
                if (!FileValues.BAD.equals(value)
                        && path.stream().noneMatch(name -> name.matches(".*union|filler\\d*")))
                    differences.putIfAbsent(path.getLast(), "record " + number + " has <" + value + "> for nothing");
            });
        }
        assertThat(differences).as(file).isEmpty();
    }

    private static Map<List<String>, Object> leaves(List<String> path, Object tree, Map<List<String>, Object> into) {
        switch (tree) {
            case Map<?, ?> members -> members.forEach((key, member) -> leaves(below(path, key), member, into));
            case List<?> items -> {
                for (int i = 0; i < items.size(); i++) leaves(below(path, i), items.get(i), into);
            }
            case null, default -> into.put(path, tree);
        }
        return into;
    }

    private static List<String> below(List<String> path, Object step) {
        return Stream.concat(path.stream(), Stream.of(Names.key(step.toString())))
                .toList();
    }

    /** Abovo adds unions to a path, and dissolves some of its groups. */
    private static boolean isSameField(List<String> own, List<String> wanted) {
        List<String> steps = new ArrayList<>(own);
        steps.removeIf(name -> name.matches(".*union|filler\\d+"));
        return own.getLast().equals(wanted.getLast()) && wanted.containsAll(steps);
    }

    /** Where Cobrix finds a number in bytes that COBOL and Abovo call not valid. */
    private static boolean isGuess(String file, int record, String field, Object own) {
        boolean lowValuesAfterDigits = file.endsWith("test17a") && field.matches("floor|roomnumber");
        boolean blanksAsZero = file.endsWith("test19") && record == 6 && field.equals("wsamountfraction");
        return FileValues.BAD.equals(own) && (lowValuesAfterDigits || blanksAsZero);
    }

    private static boolean same(String field, Object own, Object wanted, Table table) {
        if (own instanceof Double real && wanted instanceof BigDecimal number)
            return real == number.doubleValue() || real == number.floatValue();
        if (!(own instanceof String stored) || own.equals(FileValues.BAD)) return wanted.equals(own);
        byte[] bytes = stored.getBytes(ISO_8859_1);
        if (wanted instanceof String text) return table.gives(new String(bytes, UTF_8), text);
        if (!(wanted instanceof BigDecimal number)) return false;
        for (Map.Entry<String, Integer> binary : LONG_BINARY.entrySet()) {
            if (field.matches(binary.getKey()))
                return new BigDecimal(new BigInteger(bytes), binary.getValue()).compareTo(number) == 0;
        }
        return field.matches(EDITED)
                && edited(stored, field.equals("exnumdec02") ? 2 : 0).compareTo(number) == 0;
    }

    private static BigDecimal edited(String text, int impliedPlaces) {
        char last = text.charAt(text.length() - 1);
        int punch = "{ABCDEFGHI}JKLMNOPQR".indexOf(last);
        String digits = punch < 0 ? text.replaceAll("[-+ ]", "") : text.substring(0, text.length() - 1) + punch % 10;
        BigDecimal number = new BigDecimal(digits).movePointLeft(impliedPlaces);
        return last == '-' || punch >= 10 ? number.negate() : number;
    }
}
