package dev.abovo.connectors;

import dev.abovo.components.Setting;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Fetches passwords, as late as possible, so that plans can be checked without them. */
public final class Secrets {
    private Secrets() {}

    public static String variable(String name) throws IOException {
        String value = System.getenv(name);
        if (value == null) throw new IOException("the environment has no variable " + name);
        return value;
    }

    /** The first line of a file. */
    public static String file(Path path) throws IOException {
        try {
            return Files.readString(path).lines().findFirst().orElse("");
        } catch (IOException e) {
            throw new IOException("cannot read the password file " + path + ": " + JobFailure.reason(e), e);
        }
    }

    /** The file that a setting names, which is relative to the plan that holds the setting. */
    public static Path besidePlan(Setting name) {
        return Path.of(name.position().file()).resolveSibling(name.text().strip());
    }
}
