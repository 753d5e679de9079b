package dev.abovo.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Random;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PagedWordsTest {
    @Test
    void behavesAsAnArrayOfManyTimesItsGrant(@TempDir Path folder) {
        long[] model = new long[100_000];
        Random random = new Random(1);
        SpillArea area = new SpillArea(Disk.REAL, folder, SpillArea.Compression.NEVER);
        try (Ledger ledger = new Ledger(1 << 20);
                Grant grant = ledger.grant(100_000);
                PagedWords words = new PagedWords(grant, area)) {
            for (int step = 0; step < 10_000; step++) {
                int index = random.nextInt(model.length);
                model[index] = random.nextLong();
                words.set(index, model[index]);
            }
            assertThat(LongStream.range(0, model.length).map(words::get).toArray())
                    .isEqualTo(model);
            assertThat(ledger.peak()).isLessThan(200_000);
            assertThat(area.spilledBytes()).isPositive();
        }
        assertThat(folder).isEmptyDirectory();
    }
}
