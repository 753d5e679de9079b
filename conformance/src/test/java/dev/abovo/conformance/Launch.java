package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A run of {@code bin/abovo}, or of the bare jar, as a process in a sandbox. */
record Launch(Process process, Sandbox sandbox) {
    private static final Pattern ANONYMOUS = Pattern.compile("RssAnon:\\s+(\\d+)");

    /** The shell line may use {@code $ABOVO}, {@code $JAVA} and {@code $JAR}; it runs with no locale. */
    static Launch of(Sandbox sandbox, String shellLine) throws IOException {
        ProcessBuilder builder = new ProcessBuilder("bash", "-c", shellLine)
                .directory(sandbox.path("").toFile())
                .redirectOutput(sandbox.path("stdout").toFile())
                .redirectError(sandbox.path("stderr").toFile());
        builder.environment().keySet().removeIf(name -> name.startsWith("LC_") || name.equals("LANG"));
        builder.environment().put("ABOVO", Sandbox.PROJECT.resolve("bin/abovo").toString());
        builder.environment()
                .put(
                        "JAVA",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString());
        builder.environment()
                .put("JAR", Sandbox.PROJECT.resolve("target/dist/abovo.jar").toString());
        return new Launch(builder.start(), sandbox);
    }

    Launch exits(int code) throws InterruptedException {
        assertThat(process.waitFor()).as(() -> sandbox.get("stderr")).isEqualTo(code);
        assertThat(sandbox.get("stderr")).doesNotContain("WARNING", "\tat ", "internal error");
        return this;
    }

    /** Waits for success, watching that anonymous memory stays within a max-core and the JVM's allowance. */
    void succeedsWithin(int maxCoreMiB) throws InterruptedException {
        long peakKiB = 0;
        while (!process.waitFor(10, TimeUnit.MILLISECONDS)) {
            try {
                Matcher matcher = ANONYMOUS.matcher(Files.readString(Path.of("/proc/" + process.pid() + "/status")));
                if (matcher.find()) peakKiB = Math.max(peakKiB, Long.parseLong(matcher.group(1)));
            } catch (IOException ended) {
                break;
            }
        }
        exits(0);
        assertThat(peakKiB >> 10).isBetween(1L, maxCoreMiB + 128L);
    }
}
