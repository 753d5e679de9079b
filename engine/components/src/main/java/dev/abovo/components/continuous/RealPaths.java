package dev.abovo.components.continuous;

import java.io.IOException;
import java.nio.file.Path;

/** One spelling for each of a plan's files, which need not exist yet. */
public final class RealPaths {
    private RealPaths() {}

    public static Path of(Path path) {
        try {
            return path.toAbsolutePath().toFile().getCanonicalFile().toPath();
        } catch (IOException _) {
            // The component that opens it reports why it cannot.
            return path.toAbsolutePath();
        }
    }
}
