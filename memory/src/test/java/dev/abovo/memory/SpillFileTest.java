package dev.abovo.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.function.BiFunction;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpillFileTest {
    private static final String RECORDS = "a record like many another\n".repeat(5000);

    @TempDir
    Path folder;

    private final Grant grant = new Ledger(0).grant(0);
    private final Scratch scratch = new Scratch(grant);

    @AfterEach
    void free() {
        grant.close();
    }

    private String roundTrip(SpillArea area, long pageBytes) {
        try (SpillFile file = new SpillFile(area, pageBytes);
                SpillFile.Writer writer = file.writer(grant, 1 << 16)) {
            long text = Text.of(scratch, RECORDS);
            writer.write(Text.address(text), 5, 1);
            Page page = writer.write(Text.address(text), Text.length(text), 5000);
            writer.flush();
            assertThat(folder).isEmptyDirectory();
            return Text.string(Text.of(scratch, file.read(page, scratch), page.length()));
        }
    }

    @ParameterizedTest
    @CsvSource({"NEVER, 0", "NEVER, 1000000", "ALWAYS, 0", "ALWAYS, 1000000"})
    void givesBackWhatItTookAndLeavesNoFile(SpillArea.Compression compression, long pageBytes) {
        SpillArea area = new SpillArea(Disk.REAL, folder, compression);
        assertThat(roundTrip(area, pageBytes)).isEqualTo(RECORDS);
        assertThat(area.spilledBytes() < RECORDS.length() / 10).isEqualTo(compression == SpillArea.Compression.ALWAYS);
    }

    @Test
    void compressesOnlyOnceTheDiskProvesSlow() {
        SpillArea area = new SpillArea(Disk.REAL, folder, SpillArea.Compression.AUTO);
        area.wrote(100_000_000, 100_000_000);
        assertThat(area.shouldCompress()).isFalse();
        area.wrote(100_000_000, 2_000_000_000);
        assertThat(area.shouldCompress()).isTrue();
    }

    @Test
    void compressingTakesNoMemoryOutsideTheLedgerPerPage() {
        SpillArea area = new SpillArea(Disk.REAL, folder, SpillArea.Compression.ALWAYS);
        long before = collectedNativeBytes();
        for (int i = 0; i < 50; i++) roundTrip(area, 0);
        assertThat(collectedNativeBytes() - before).isLessThan(100_000);
    }

    /** The native memory that only the collector frees. */
    private static long collectedNativeBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }

    @Test
    void noticesAFlippedBit() {
        Disk damaging = intercept(
                Disk.class,
                Disk.REAL,
                (_, result) -> !(result instanceof Disk.Handle handle)
                        ? result
                        : intercept(Disk.Handle.class, handle, (arguments, none) -> {
                            if (arguments != null && (int) arguments[1] > 1000)
                                Mem.putByte((long) arguments[0] + 1000, Mem.getByte((long) arguments[0] + 1000) ^ 1);
                            return none;
                        }));
        assertThatThrownBy(() -> roundTrip(new SpillArea(damaging, folder, SpillArea.Compression.NEVER), 0))
                .isInstanceOf(JobFailure.class)
                .hasMessageContaining("damaged");
    }

    /** Runs {@code after} on the arguments and result of every call. */
    private static <T> T intercept(Class<T> type, T real, BiFunction<Object[], Object, Object> after) {
        return type.cast(Proxy.newProxyInstance(
                type.getClassLoader(),
                new Class<?>[] {type},
                (_, method, arguments) -> after.apply(arguments, method.invoke(real, arguments))));
    }
}
