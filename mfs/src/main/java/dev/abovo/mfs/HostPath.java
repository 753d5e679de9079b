package dev.abovo.mfs;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A path on one host's own disk, which is spelt {@code host:/path}, or one that all hosts share.
 *
 * @param host empty if it is shared
 */
public record HostPath(String host, String path) implements Serializable {
    private static final Pattern HOSTED = Pattern.compile("(\\w[\\w.-]*):(/.*)");

    public static HostPath of(Path spelt) {
        String text = spelt.toString();
        Matcher parts = text.contains(":/") ? HOSTED.matcher(text) : null;
        return parts != null && parts.matches() ? new HostPath(parts.group(1), parts.group(2)) : new HostPath("", text);
    }

    static boolean isHosted(Path spelt) {
        return !spelt.isAbsolute() && !of(spelt).host().isEmpty();
    }

    @Override
    public String toString() {
        return host.isEmpty() ? path : host + ":" + path;
    }
}
