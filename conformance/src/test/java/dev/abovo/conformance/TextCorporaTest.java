package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;

/** Public CSV files and those of CardDemo, against the results that come with them. */
class TextCorporaTest {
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
}
