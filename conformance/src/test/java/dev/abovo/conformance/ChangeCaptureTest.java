package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The example of change capture into a type 2 dimension, run as its README says. */
@Timeout(180)
class ChangeCaptureTest {
    private static final Path EXAMPLE = Sandbox.PROJECT.resolve("plans/examples/change-capture");

    @TempDir
    Path folder;

    private List<String> dimension() throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:" + folder.resolve("warehouse"));
                ResultSet rows = connection
                        .createStatement()
                        .executeQuery(
                                "select concat_ws(',', customer_key, id, name, coalesce(city, '-'), valid_from, valid_to) from customer_dim order by customer_key")) {
            List<String> lines = new ArrayList<>();
            while (rows.next()) lines.add(rows.getString(1));
            return lines;
        }
    }

    private void change(String sql) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:h2:" + folder.resolve("warehouse"))) {
            connection.createStatement().execute(sql);
        }
    }

    @Test
    void twoNightsAFailureAndAMassDeletion() throws Exception {
        Sandbox sandbox = new Sandbox(folder);
        String seed = "$ABOVO run " + EXAMPLE.resolve("seed.yaml") + " -p DAY=";
        String capture = "$ABOVO run " + EXAMPLE.resolve("plan.yaml") + " --resume -p DAY=";
        Launch.of(sandbox, seed + "2027-01-01 && " + capture + "2027-01-01 && " + seed + "2027-01-02")
                .exits(0);
        List<String> first = dimension();
        String snapshot = sandbox.get("customers.snapshot");
        assertThat(first)
                .hasSize(20)
                .startsWith("1,101,Alder,Leeds,2027-01-01", "2,102,Birch,-,2027-01-01", "3,103,Cedar,York,2027-01-01");

        change("alter table customer_dim add constraint broken check (id <> 121)");
        Launch.of(sandbox, capture + "2027-01-02").exits(1);
        assertThat(dimension()).isEqualTo(first);
        assertThat(sandbox.get("customers.snapshot")).isEqualTo(snapshot);

        change("alter table customer_dim drop constraint broken");
        Launch.of(sandbox, capture + "2027-01-02").exits(0);
        List<String> second = dimension();
        assertThat(second)
                .hasSize(23)
                .filteredOn(line -> line.endsWith("2027-01-02"))
                .containsExactly(
                        "1,101,Alder,Leeds,2027-01-01,2027-01-02",
                        "3,103,Cedar,York,2027-01-01,2027-01-02",
                        "20,120,Yew,Bath,2027-01-01,2027-01-02",
                        "21,101,Alder,Hull,2027-01-02",
                        "22,103,Cedar,-,2027-01-02",
                        "23,121,Hazel,Derby,2027-01-02");

        change("delete from customers where id in (105, 106)");
        Launch.of(sandbox, capture + "2027-01-03").exits(1);
        assertThat(sandbox.get("stderr")).contains("more than 5%");
        assertThat(dimension()).isEqualTo(second);
    }
}
