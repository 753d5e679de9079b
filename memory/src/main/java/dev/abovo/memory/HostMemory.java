package dev.abovo.memory;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** How much memory this process could take: what the host has free, or less where a control group limits it. */
public final class HostMemory {
    private HostMemory() {}

    /** {@code root} is the root of the file system. The page cache counts as free. */
    public static long free(Path root) {
        long available = number(root.resolve("proc/meminfo"), "MemAvailable:");
        long free = available < 0 ? Runtime.getRuntime().maxMemory() : available * 1024;
        for (String line : lines(root.resolve("proc/self/cgroup"))) {
            String[] parts = line.split(":", 3);
            boolean unified = parts.length == 3 && parts[1].isEmpty();
            if (!unified && !line.contains(":memory:")) continue;
            Path mount = root.resolve(unified ? "sys/fs/cgroup" : "sys/fs/cgroup/memory");
            for (Path group = mount.resolve(parts[2].substring(1));
                    group != null && group.startsWith(mount);
                    group = group.getParent()) {
                long limit = number(group.resolve(unified ? "memory.max" : "memory.limit_in_bytes"), "");
                if (limit >= 0)
                    free = Math.min(
                            free,
                            limit
                                    - Math.max(
                                            0, number(group.resolve("memory.stat"), unified ? "anon " : "total_rss ")));
            }
        }
        return free;
    }

    /** The number on the line that starts with a label, or -1. */
    private static long number(Path file, String label) {
        for (String line : lines(file)) {
            if (!line.startsWith(label)) continue;
            String digits = line.substring(label.length()).replace("kB", "").strip();
            return !digits.isEmpty() && Character.isDigit(digits.charAt(0)) ? Long.parseLong(digits) : -1;
        }
        return -1;
    }

    private static List<String> lines(Path file) {
        try {
            return Files.exists(file) ? Files.readAllLines(file) : List.of();
        } catch (IOException unreadable) {
            return List.of();
        }
    }
}
