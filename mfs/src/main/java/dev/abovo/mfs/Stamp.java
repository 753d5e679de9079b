package dev.abovo.mfs;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/** Tells whether a file has changed, by its size and the time at which it was last written. */
public final class Stamp {
    private Stamp() {}

    public static String of(BasicFileAttributes file) {
        return file.size() + "@" + file.lastModifiedTime().to(TimeUnit.NANOSECONDS);
    }

    public static String of(Path path) {
        try {
            return of(Files.readAttributes(path, BasicFileAttributes.class));
        } catch (IOException e) {
            return "missing";
        }
    }
}
