package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Builds the example {@code extension} into a jar, as its page says, and runs it. */
@Timeout(300)
class ExtensionTest {
    private static final Path EXAMPLE = Sandbox.PROJECT.resolve("plans/examples/extension");

    @Test
    void aJarAddsAComponentAndAFunction(@TempDir Path folder) throws IOException, InterruptedException {
        Sandbox sandbox = new Sandbox(folder);
        String plan = "'" + EXAMPLE.resolve("plan.yaml") + "'";
        Launch.of(sandbox, "$ABOVO check " + plan).exits(2);
        assertThat(sandbox.get("stderr")).contains("every-nth", "luhn");

        Launch.of(sandbox, """
                "${JAVA}c" -cp "$JAR" -d classes '%1$s'/src/example/*.java &&
                "${JAVA%%/*}/jar" --create --file example.jar -C classes . -C '%1$s/resources' . &&
                ABOVO_JARS=example.jar $ABOVO run %2$s
                """.formatted(EXAMPLE, plan)).exits(0);
        assertThat(sandbox.lines("stdout")).containsExactly("79927398713", "4111111111111111");

        Launch.of(sandbox, "ABOVO_JARS=missing.jar $ABOVO check " + plan).exits(2);
        assertThat(sandbox.get("stderr")).contains("ABOVO_JARS lists missing.jar");
    }
}
