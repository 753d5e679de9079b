package dev.abovo.runtime;

import dev.abovo.memory.Disk;
import dev.abovo.memory.HostMemory;
import dev.abovo.memory.Numa;
import dev.abovo.memory.SpillArea;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** How to run a job. None of it changes a result. */
public record JobOptions(long maxCore, int threads, Path workFolder, Disk disk, Tuning tuning) {
    public static final long MIN_MAX_CORE = 24 << 20;

    public static final String WORK_FOLDER = ".abovo";

    private static final long PER_THREAD = 3 << 20;

    /**
     * Settings that only tests change.
     *
     * @param morselBytes zero to let the job choose
     * @param operatorBytes if not zero, the memory of each operator that holds records
     * @param serialisesExchanges whether every batch that changes its partition is first turned into bytes
     * @param numa if not null, a topology in place of the host's
     */
    public record Tuning(
            int morselBytes,
            long operatorBytes,
            long hashMask,
            SpillArea.Compression compression,
            boolean serialisesExchanges,
            @Nullable Numa numa) {
        public static final Tuning DEFAULT = new Tuning(0, 0, -1, SpillArea.Compression.AUTO, false, null);
    }

    public static JobOptions defaults() {
        return new JobOptions(
                defaultMaxCore(),
                Runtime.getRuntime().availableProcessors(),
                Path.of(WORK_FOLDER),
                Disk.REAL,
                Tuning.DEFAULT);
    }

    /** Half of what the host or container has free. */
    public static long defaultMaxCore() {
        return Math.max(MIN_MAX_CORE, HostMemory.free(Path.of("/")) / 2);
    }

    public JobOptions withMaxCore(long bytes) {
        return new JobOptions(bytes, threads, workFolder, disk, tuning);
    }

    /** No more threads than max-core can feed. */
    public int workers() {
        return Math.clamp(maxCore / PER_THREAD, 1, threads);
    }

    /** The input that one worker takes at a time. With its columns, it should stay in the core's own cache. */
    public int morselBytes() {
        return tuning.morselBytes() > 0
                ? tuning.morselBytes()
                : Math.clamp(maxCore / workers() / 512, 16 << 10, 512 << 10);
    }
}
