package dev.abovo.runtime.recovery;

import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import java.util.TreeMap;

/**
 * What makes two runs the same job: the plan's path and the values of its parameters.
 *
 * @param id a digest of those, which names the job's folder. The values are kept nowhere, since one may be a secret
 */
public record JobName(String id, String plan) {
    public static final String PREFIX = "job-";

    public static JobName of(Path realPlan, Map<String, String> parameters) {
        StringBuilder text = new StringBuilder(realPlan.toString());
        new TreeMap<>(parameters)
                .forEach((name, value) ->
                        text.append('\0').append(name).append('\0').append(value));
        return new JobName(PREFIX + digest(text.toString()), realPlan.toString());
    }

    /** Sixty-four bits, in hex. A cryptographic digest would take a tenth of a small job's time to load. */
    public static String digest(String text) {
        long hash = text.length();
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return HexFormat.of().toHexDigits(hash);
    }
}
