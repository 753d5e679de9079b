package dev.abovo.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The example that converts a mainframe extract, run as its README says. */
@Timeout(300)
class MainframeExtractTest {
    private static final Path EXAMPLE = Sandbox.PROJECT.resolve("plans/examples/mainframe-extract");

    /** The bytes of a record without postings, and of one posting. */
    private static final int RECORD = 41;

    private static final int POSTING = 11;

    @TempDir
    Path folder;

    /** What generate.yaml makes for 100 customers. */
    private static List<String> postings() {
        List<String> rows = new ArrayList<>();
        for (int n = 0; n < 100; n++) {
            for (int i = 0; i < n % 4; i++)
                rows.add((500000 + n) + "," + (i + 1) + "," + (n % 7 == 0 ? "" : "2027-01-0" + (i + 1)) + ","
                        + BigDecimal.valueOf(n * 37 % 20000 - 5000 + i, 2));
        }
        return rows;
    }

    private static String checksum(List<String> rows) {
        BigInteger sum = BigInteger.ZERO;
        for (String row : rows) {
            CRC32 crc = new CRC32();
            crc.update((row + "\n").getBytes(UTF_8));
            sum = sum.add(BigInteger.valueOf(crc.getValue()).pow(2));
        }
        return sum.mod(BigInteger.TWO.pow(64)) + "," + (String.join("\n", rows).length() + 1) + "," + rows.size();
    }

    private List<String> table() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:" + folder.resolve("warehouse"));
                ResultSet rows = connection
                        .createStatement()
                        .executeQuery(
                                "select concat(account_no, ',', line, ',', booked, ',', amount) from postings order by account_no, line")) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) lines.add(rows.getString(1));
            return lines;
        }
    }

    @Test
    void aWholeExtractIsConvertedAndADamagedOneChangesNothing() throws Exception {
        Sandbox sandbox = new Sandbox(folder);
        String commands = Files.readString(EXAMPLE.resolve("README.md")).split("```(sh)?", -1)[1];
        Launch.of(sandbox, "set -e; EXAMPLE=" + EXAMPLE + commands.replace("abovo ", "$ABOVO "))
                .exits(0);
        assertThat(sandbox.get("stdout")).startsWith("201").contains("X00000");
        assertThat(sandbox.lines("converted/customers.csv"))
                .hasSize(101)
                .startsWith(
                        "customer_id,full_name,born",
                        FileValues.latin1("100050,\"Müller, No. 50\","),
                        FileValues.latin1("100051,\"Müller, No. 51\",1960-01-24"))
                .contains(FileValues.latin1("X00005,\"Müller, No. 5\","));
        assertThat(sandbox.lines("converted/accounts.csv")).hasSize(101).contains("X00049,500049,2500.00");
        assertThat(sandbox.lines("converted/postings.checksum")).containsExactly(checksum(postings()));
        assertThat(sandbox.lines("converted/postings.csv").stream().skip(1)).isEqualTo(postings());
        assertThat(table()).isEqualTo(postings());

        String extract = sandbox.get("accounts.vb");
        int lastDigit = 4 * RECORD + POSTING - 1;
        String before = extract.substring(0, lastDigit);
        String after = extract.substring(lastDigit + 1);
        refused(sandbox, extract.substring(RECORD), "not as many as the trailer says");
        refused(sandbox, extract.substring(0, extract.length() - RECORD), "must have one trailer");
        // The first posting is -49.63.
        refused(sandbox, before + (char) 0x4d + after, "do not add up");
        refused(sandbox, before + (char) 0xad + after, "record 4", "offset 123", "amount", "0496ad");
    }

    private void refused(Sandbox sandbox, String extract, String... words) throws Exception {
        sandbox.put("damaged.vb", extract);
        Launch.of(sandbox, "$ABOVO run " + EXAMPLE.resolve("plan.yaml") + " -p IN=damaged.vb -p OUT=damaged")
                .exits(1);
        assertThat(sandbox.get("stderr")).contains(words);
        assertThat(sandbox.path("damaged/postings.csv")).doesNotExist();
        assertThat(table()).isEqualTo(postings());
    }
}
