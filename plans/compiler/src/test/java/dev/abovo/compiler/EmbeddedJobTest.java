package dev.abovo.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.memory.JobFailure;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EmbeddedJobTest {
    private static final String PLAN = """
            parameters: {IN: , OUT: , FACTOR: }
            components:
              src: {type: input-file, path: "${IN}"}
              totals:
                type: rollup
                in: src
                key: name
                format: record string(",") name; decimal("\\n".2) total; end
                transform: "out :: rollup(in) = begin out.name :: in.name; out.total :: sum(in.cents) / ${FACTOR}; end;"
              sorted: {type: sort, in: totals, key: name}
              dst: {type: output-file, in: sorted, path: "${OUT}"}
            """;

    @TempDir
    Path folder;

    private final BufferAllocator allocator = new RootAllocator();
    private final List<String> rows = new ArrayList<>();

    /** Closing the allocator fails if a batch has leaked. */
    @AfterEach
    void nothingIsLeft() {
        allocator.close();
        assertThat(folder.resolve("work")).isEmptyDirectory();
    }

    /** Two batches of the same three rows. */
    private ArrowReader batches() throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        VarCharVector names = new VarCharVector("name", allocator);
        BigIntVector cents = new BigIntVector("cents", allocator);
        try (VectorSchemaRoot root = VectorSchemaRoot.of(names, cents);
                ArrowStreamWriter writer = new ArrowStreamWriter(root, null, bytes)) {
            for (int row = 0; row < 3; row++) {
                names.setSafe(row, (row == 1 ? "east" : "west").getBytes(UTF_8));
                cents.setSafe(row, 105 * (row + 1L));
            }
            root.setRowCount(3);
            writer.writeBatch();
            writer.writeBatch();
        }
        return new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator);
    }

    private Map<String, Long> run(String factor) throws IOException {
        try (ArrowReader batches = batches()) {
            return new EmbeddedJob(Files.writeString(folder.resolve("plan.yaml"), PLAN))
                    .limits(64 << 20, 2, folder.resolve("work"))
                    .parameter("FACTOR", factor)
                    .input("IN", batches)
                    .output(
                            "OUT",
                            allocator,
                            batch -> batch.contentToTSVString().lines().skip(1).forEach(rows::add))
                    .run();
        }
    }

    @Test
    void takesAndReturnsBatches() throws IOException {
        assertThat(run("100.0")).containsEntry("totals", 6L);
        assertThat(rows).containsExactly("east\t4.20", "west\t8.40");
    }

    @Test
    void aFailureDeliversNothing() {
        assertThatThrownBy(() -> run("0")).isInstanceOf(JobFailure.class).hasMessageContaining("division by zero");
        assertThat(rows).isEmpty();
    }
}
