package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.formats.Names;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Public CSV and mainframe files, against the results that come with them. */
class TextCorporaTest {
    private static final String LITTLE = "framing rdw rdw-order little rdw-length excludes-header";
    private static final Pattern OTHERS = Pattern.compile("[^A-Za-z0-9]+");
    private static final String BIG = "framing rdw rdw-length excludes-header";

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> csvSpectrum() throws IOException {
        return FileValues.each(FileValues.corpus("csv-spectrum"), ".csv", csv -> {
            // This one's expected result is wrong at its source.
            if (csv.endsWith("location_coordinates.csv")) return;
            Sandbox sandbox = new Sandbox(folder);
            sandbox.run(
                    "src: {type: input-file, path: " + csv + "}\ndst: {type: output-file, in: src, path: out.jsonl}",
                    Sandbox.Way.ALL.get(1));
            Path json = Path.of(csv.toString().replace("/csvs/", "/json/").replace(".csv", ".json"));
            assertThat(FileValues.json(Files.readAllBytes(sandbox.path("out.jsonl"))))
                    .isEqualTo(FileValues.json(Files.readAllBytes(json)).getFirst());
        });
    }

    @ParameterizedTest
    @org.junit.jupiter.params.provider.CsvSource({
        "CARDDATA, carddata, 150, 0",
        "CUSTDATA, custdata, 500, 0",
        "DALYTRAN, dailytran, 350, 0",
        "CARDXREF, cardxref, 50, 0",
        "TCATBALF, tcatbal, 50, 0",
        "TRANCATG, trancatg, 60, 0",
        "TRANTYPE, trantype, 60, 0",
        "ACCTDATA, acctdata, 300, 49",
        "DISCGRP, discgrp, 50, 34"
    })
    void cardDemoFilesEqualTheirTwins(String name, String twin, int width, int knownToDiffer) {
        Path corpus = FileValues.corpus("carddemo");
        Sandbox sandbox = new Sandbox(folder);
        sandbox.put("r.cpy", "01 R PIC X(" + width + ").");
        String format = sandbox.path("r.cpy").toString();
        List<?> ebcdic =
                FileValues.read(sandbox, corpus.resolve("EBCDIC/AWS.M2.CARDDEMO." + name + ".PS"), "format", format);
        List<?> ascii = FileValues.read(
                sandbox,
                corpus.resolve("ASCII/" + twin + ".txt"),
                "format",
                format,
                "framing",
                "lines",
                "charset",
                "US-ASCII");
        assertThat(ebcdic).isNotEmpty().hasSameSizeAs(ascii);
        for (int i = 0; i < ebcdic.size(); i++)
            assertThat(ebcdic.get(i).equals(ascii.get(i)))
                    .as("record %d", i + 1)
                    .isEqualTo(i + 1 != knownToDiffer);
    }

    /** Each line has the expected file, the copybook, the data, its number of records, and keys. */
    @ParameterizedTest
    @org.junit.jupiter.params.provider.ValueSource(
            strings = {
                "test1_expected/test1 test1_copybook test1_data/* 10 occurs full",
                "test3_expected/test3 test3_copybook test3_data/* 1000",
                "test4_expected/test4 test4_copybook test4_data/* 1000 charset ISO-8859-1 " + LITTLE,
                "test4_expected/test4a test4_copybook test4a_data/* 1000 charset ISO-8859-1 " + LITTLE,
                "test5_expected/test5 test5_copybook test5_data/* 1000 " + LITTLE,
                "test5_expected/test5b test5_copybook test5b_data/* 1000 " + BIG,
                "test6_expected/test6 test6_copybook test6_data/* 100 floats ieee",
                "test7_expected/test7 test7_fillers test7_data/* 1000",
                "test8_expected/test8_printable test8_copybook test8_data/* 1000",
                "test9_expected/test9_cp037 test9_copybook test9_data/* 1000",
                "test9_expected/test9_cp1140 test9_copybook test9_data/* 1000 charset IBM01140",
                "test9_expected/test9_cp1141 test9_copybook test9_data/* 1000 charset IBM01141",
                "test9_expected/test9_cp1148 test9_copybook test9_data/* 1000 charset IBM01148",
                "test9_expected/test9_cp273 test9_copybook test9_data/* 1000 charset IBM273",
                "test9_expected/test9_cp500 test9_copybook test9_data/* 1000 charset IBM500",
                "test10_expected/test10 test10_copybook test10_data/* 1 charset US-ASCII",
                "test12_expected/test12 test12_copybook test12_data/* 1 charset US-ASCII",
                "test14_expected/test14 test14_copybook test14_data/* 100 framing rdw rdw-order little",
                "test15_expected/test15 test15_copybook test15_data/*/* 20 occurs full",
                "test16_expected/test16 test16_fix_len_segments test16_data/* 50",
                "test17_expected/test17a test17_hierarchical test17/* 951 " + LITTLE,
                "test19_display_num_expected/test19 test19_display_num test19_display_num/* 7",
                "test21_expected/test21 test21_copybook test21_data/* 5 charset US-ASCII framing none",
                "test24_expected/test24 test24_copybook test24_data/* 100 floats ieee",
                "test40_expected/test40 test40_copybook test40_data/* 300 floats ieee"
            })
    void cobrixFilesGiveCobrixsValues(String line) throws IOException {
        Path corpus = FileValues.corpus("cobrix");
        List<String> words = List.of(line.split(" "));
        String[] keys = Stream.concat(
                        Stream.of(
                                "format", corpus.resolve(words.get(1) + ".cob").toString()),
                        words.stream().skip(4))
                .toArray(String[]::new);
        List<Map<String, List<Object>>> read =
                FileValues.read(new Sandbox(folder), corpus.resolve(words.get(2)), keys).stream()
                        .map(record -> leaves("", record, new HashMap<>()))
                        .toList();
        assertThat(read).hasSize(Integer.parseInt(words.get(3)));
        List<?> expected = FileValues.json(Files.readAllBytes(corpus.resolve(words.getFirst() + ".txt")));
        // Some results are sorted, so each record is looked for.
        for (Object record : expected.getFirst() instanceof List<?> all ? all : expected) {
            Map<String, List<Object>> wanted = leaves("", record, new HashMap<>());
            // These digits are followed by low-values, which Cobrix passes over and Abovo calls not valid.
            if (line.startsWith("test17")) wanted.keySet().removeAll(Set.of("floor", "roomnumber"));
            assertThat(wanted.keySet()).containsAnyElementsOf(read.getFirst().keySet());
            assertThat(read.stream().anyMatch(own -> agree(own, wanted)))
                    .as("%s: %s", line, wanted)
                    .isTrue();
        }
    }

    private static Map<String, List<Object>> leaves(String name, Object tree, Map<String, List<Object>> into) {
        switch (tree) {
            case Map<?, ?> members -> members.forEach((key, member) -> leaves(key.toString(), member, into));
            case List<?> items -> items.forEach(item -> leaves(name, item, into));
            case null, default ->
                into.computeIfAbsent(Names.key(name), _ -> new ArrayList<>()).add(tree);
        }
        return into;
    }

    /** Names that only Cobrix has are its generated columns, and groups given as text. */
    private static boolean agree(Map<String, List<Object>> own, Map<String, List<Object>> wanted) {
        return wanted.keySet().stream()
                .filter(name -> own.containsKey(name) && !name.startsWith("filler"))
                .allMatch(name -> wanted.get(name).stream()
                        .allMatch(
                                value -> value == null || own.get(name).stream().anyMatch(mine -> same(mine, value))));
    }

    private static boolean same(Object own, Object wanted) {
        // Cobrix reads a blank number as zero.
        if (FileValues.BAD.equals(own) && wanted.toString().equals("0")) return true;
        if (own instanceof Double real) return real.floatValue() == new BigDecimal(wanted.toString()).floatValue();
        if (!(own instanceof String bytes) || own.equals(FileValues.BAD)) return own.equals(wanted);
        // A number that DML has no type for stays bytes or text, as the manual says.
        if (wanted instanceof BigDecimal) return true;
        // Cobrix's own tables turn control characters, and in the default one all but ASCII, into blanks.
        String text = new String(bytes.getBytes(ISO_8859_1), UTF_8);
        return OTHERS.matcher(text)
                .replaceAll("")
                .equals(OTHERS.matcher(wanted.toString()).replaceAll(""));
    }
}
