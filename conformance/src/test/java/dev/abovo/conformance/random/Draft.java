package dev.abovo.conformance.random;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A plan in the making. DuckDB works out each flow as it is added, so the next step can suit the data. */
final class Draft {
    final Dice dice;
    private final Connection duck;
    private final StringBuilder yaml = new StringBuilder("parameters:\n  DEPTH: 1\ncomponents:\n");
    private final StringBuilder script = new StringBuilder();
    private final List<Flow> flows = new ArrayList<>();
    private final Set<String> readPorts = new HashSet<>();
    private final Map<String, List<String>> outputs = new LinkedHashMap<>();
    private final boolean delimitsAll;
    private int names;
    private int phase;

    Draft(Dice dice, Connection duck) {
        this.dice = dice;
        this.duck = duck;
        delimitsAll = dice.oneIn(2);
        execute("CREATE MACRO right_justified(t, width) AS repeat(' ', width - strlen(t)) || t");
        execute("CREATE MACRO zero_filled(t, width) AS"
                + " regexp_replace(t, '^-?', '\\0' || repeat('0', width - strlen(t)))");
    }

    String name(String prefix) {
        return prefix + ++names;
    }

    /** Half of all plans have delimited fields only, since those have code of their own. */
    Storage storage(Range range, boolean roomy) {
        Storage storage = Storage.random(dice, range, roomy);
        return delimitsAll && storage.width() > 0 ? storage(range, roomy) : storage;
    }

    static String block(String key, String text) {
        return key + ": |\n" + text.indent(2).stripTrailing();
    }

    /** Adds a component, and gives its label. Empty settings are left out. */
    String add(String type, List<Flow> inputs, String... settings) {
        String label = name(type.split("-", -1)[0]);
        List<String> ports = inputs.stream().map(Flow::port).toList();
        readPorts.addAll(ports);
        List<String> lines = new ArrayList<>(List.of("type: " + type));
        if (!inputs.isEmpty()) lines.add("in: " + ports);
        if (!inputs.isEmpty() && dice.oneIn(25)) phase++;
        if (phase > 0) lines.add("phase: " + phase);
        lines.addAll(List.of(settings));
        yaml.append("  ").append(label).append(":\n");
        for (String line : lines) yaml.append(line.indent(4));
        return label;
    }

    String add(String type, Flow input, String... settings) {
        return add(type, List.of(input), settings);
    }

    /** Offers a port to later steps, with the records of a query. */
    Flow flow(String port, Format format, boolean parallel, String query) {
        return flow(records(format, query).at(port, parallel));
    }

    /** Runs a query for the format's fields and {@code ord}. The result is on no port yet. */
    Flow records(Format format, String query) {
        String table = name("t");
        execute("CREATE TABLE " + table + " AS " + query);
        long rows = number("SELECT count(*) FROM " + table);
        long places = number("SELECT count(DISTINCT ord) FROM " + table);
        // A tie between equal records leaves nothing open.
        boolean ordered =
                places == rows || places == number("SELECT count(*) FROM (SELECT DISTINCT * FROM " + table + ")");
        if (ordered && places < rows)
            execute(
                    "CREATE OR REPLACE TABLE %1$s AS SELECT * REPLACE (row_number() OVER (ORDER BY ord) AS ord) FROM %1$s"
                            .formatted(table));
        return new Flow("", table, format, rows, ordered, false);
    }

    Flow flow(Flow flow) {
        flows.add(flow);
        script.append("-- ")
                .append(flow.port())
                .append(" is ")
                .append(flow.table())
                .append('\n');
        return flow;
    }

    /** For a step that passes some of its input's records on, in their order. */
    Flow subset(String port, Flow input, String clause) {
        return flow(port, input.format(), input.parallel(), input.select("ord") + " " + clause);
    }

    /** Adds an output file, which now and then takes only some of the fields. */
    void write(Flow flow) {
        String file = name(flow.port() + "-out");
        boolean narrows = dice.oneIn(4);
        Format format = narrows ? Format.random(dice, dice.someOf(flow.fields(), 3)) : flow.format();
        add("output-file", flow, "path: " + file, narrows ? block("format", format.dml()) : "");
        outputs.put(file, stretches(flow.as(format)));
    }

    Map<String, List<String>> outputs() {
        return outputs;
    }

    List<Flow> flows() {
        return List.copyOf(flows);
    }

    boolean isRead(Flow flow) {
        return readPorts.contains(flow.port());
    }

    void execute(String sql) {
        script.append(sql).append(";\n");
        try (Statement statement = duck.createStatement()) {
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    void query(String sql, RowReader reader) {
        try (Statement statement = duck.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) reader.read(rows);
        } catch (SQLException e) {
            throw new IllegalStateException(sql, e);
        }
    }

    long number(String sql) {
        long[] number = new long[1];
        query(sql, row -> number[0] = row.getLong(1));
        return number[0];
    }

    /** The flow's bytes, in stretches within which the records may come in any order. */
    List<String> stretches(Flow flow) {
        List<StringBuilder> stretches = new ArrayList<>();
        int place = flow.fields().size() + 1;
        query(flow.select(Key.rank("ord")) + " ORDER BY " + place, row -> {
            if (row.getLong(place) > stretches.size()) stretches.add(new StringBuilder());
            stretches.getLast().append(flow.format().bytes(row));
        });
        return stretches.stream().map(StringBuilder::toString).toList();
    }

    String yaml() {
        return yaml.toString();
    }

    String script() {
        return script.toString();
    }
}
