package dev.abovo.formats.columnar;

import dev.abovo.memory.JobFailure;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Says that a file's bytes contradict its own description of them. */
public final class Damage {
    private Damage() {}

    public static void unless(boolean sound, String what) {
        if (!sound) throw new IllegalArgumentException(what);
    }

    /** Runs a decoder, whose libraries report bad bytes with all manner of exceptions. */
    public static <T extends @Nullable Object> T guarded(String file, String kind, Decoder<T> decoder) {
        try {
            return decoder.run();
        } catch (JobFailure failure) {
            throw failure;
        } catch (IOException | RuntimeException e) {
            throw new JobFailure("cannot read " + file + " as " + kind + ": "
                    + (e instanceof IOException io
                            ? JobFailure.reason(io)
                            : e instanceof IllegalArgumentException && e.getMessage() != null
                                    ? e.getMessage()
                                    : "it is damaged")
                    + "; check that the file is complete, and of that kind");
        }
    }

    public interface Decoder<T extends @Nullable Object> {
        T run() throws IOException;
    }
}
