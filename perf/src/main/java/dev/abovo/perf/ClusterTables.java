package dev.abovo.perf;

import java.io.IOException;
import java.util.List;

/** Makes the inputs of {@code bin/bench-cluster} at a scale, and prints their folder. */
public final class ClusterTables {
    private ClusterTables() {}

    public static void main(String[] arguments) throws IOException {
        double scale = Double.parseDouble(arguments[0]);
        for (String table : List.of("items", "orders")) Tables.provide(Race.dataFolder(scale), table, scale);
        System.out.println(Race.dataFolder(scale).toAbsolutePath());
    }
}
