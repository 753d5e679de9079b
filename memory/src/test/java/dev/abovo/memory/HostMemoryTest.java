package dev.abovo.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostMemoryTest {
    @TempDir
    Path root;

    private void put(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    @Test
    void takesTheTightestLimitAboveTheProcess() throws IOException {
        put("proc/meminfo", "MemTotal: 900000 kB\nMemAvailable:   800000 kB\n");
        assertThat(HostMemory.free(root)).isEqualTo(800_000L * 1024);
        put("proc/self/cgroup", "0::/pod/job\n");
        put("sys/fs/cgroup/pod/job/memory.max", "max\n");
        put("sys/fs/cgroup/pod/memory.max", "500000\n");
        put("sys/fs/cgroup/pod/memory.stat", "anon 100000\nfile 390000\n");
        assertThat(HostMemory.free(root)).isEqualTo(400_000);
    }

    @Test
    void readsTheOlderHierarchyFromInsideAContainer() throws IOException {
        put("proc/meminfo", "MemAvailable: 800000 kB\n");
        put("proc/self/cgroup", "5:cpu:/docker/1\n4:memory:/docker/1\n");
        put("sys/fs/cgroup/memory/memory.limit_in_bytes", "300000\n");
        assertThat(HostMemory.free(root)).isEqualTo(300_000);
    }
}
