package dev.abovo.conformance.random;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/**
 * A random graph on random inputs, and what DuckDB says that it must write. Its parameter {@code DEPTH} is the number of
 * partitions of its parallel flows, and changes no result. It needs a multifile system of that depth, named {@code mfs${DEPTH}}.
 *
 * @param outputs the bytes of each file, in stretches within which the records may come in any order
 */
public record RandomPlan(String yaml, Map<String, List<String>> outputs) {
    /** Writes the inputs to a folder, and the SQL that was run to {@code plan.sql}. */
    public static RandomPlan make(Dice dice, Path folder, int rows) throws IOException, SQLException {
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:")) {
            Draft draft = new Draft(dice, duck);
            draft.execute("SET autoinstall_known_extensions = false; SET threads = 1");
            Inputs inputs = new Inputs(draft, folder, rows);
            Flow flow = inputs.add(rows);
            for (int i = dice.between(0, 2); i > 0; i--) inputs.add(dice.pick(rows, rows, rows / 3, rows / 20, 0));
            Steps steps = new Steps(draft, rows);
            for (int i = dice.between(3, 8); i > 0; i--)
                flow = steps.after(flow.rows() <= rows / 50 || dice.oneIn(4) ? steps.anyFlow() : flow);
            for (Flow each : draft.flows()) {
                if (!draft.isRead(each) || dice.oneIn(5)) draft.write(new Layouts(draft).serial(each));
            }
            Files.writeString(folder.resolve("plan.sql"), draft.script());
            return new RandomPlan(draft.yaml(), draft.outputs());
        }
    }
}
