package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the example's README, with the real jar. */
class ShopStockTest {
    @Test
    void stoppingDrainsBothJobs(@TempDir Path folder) throws Exception {
        Sandbox sandbox = new Sandbox(folder);
        Launch.of(sandbox, """
                set -e; example=%s
                trap 'kill $(jobs -p) 2>/dev/null || true' EXIT
                $ABOVO run $example/setup.yaml
                $ABOVO queue create sold stock
                mkdir tills
                $ABOVO run $example/tills.yaml & tills=$!
                $ABOVO run $example/stock.yaml & stock=$!
                until [ $(ls .abovo/*/journal 2>/dev/null | wc -l) = 2 ]; do kill -0 $tills; kill -0 $stock; sleep 0.02; done
                cp $example/till-1.dat $example/till-2.dat tills
                $ABOVO stop $example/tills.yaml
                $ABOVO stop $example/stock.yaml
                wait $tills; wait $stock
                $ABOVO queue ls sold
                $ABOVO run $example/report.yaml
                $ABOVO queue rm sold
                """.formatted(Sandbox.PROJECT.resolve("plans/examples/shop-stock")))
                .exits(0);
        assertThat(sandbox.lines("stdout"))
                .containsExactly(
                        "sold: 0 of 1,073,741,824 bytes",
                        "  stock: 0 records waiting",
                        "apple,93",
                        "bread,37",
                        "milk,9");
        assertThat(sandbox.get("unknown.dat")).isEqualTo("caviar,1\n");
        assertThat(sandbox.lines("sold-so-far.dat")).contains("apple,7", "bread,3", "milk,3", "caviar,1");
        assertThat(sandbox.path("sold")).doesNotExist();
        assertThat(sandbox.leftovers()).isEmpty();
    }
}
