package dev.abovo.sortmerge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillArea;
import dev.abovo.memory.Text;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SorterTest {
    @TempDir
    Path folder;

    private record Row(String key, int number) {}

    private static String key(String shape, int number, SplittableRandom random) {
        int value = switch (shape) {
            case "sorted" -> number;
            case "reversed" -> 99_999 - number;
            case "nearly sorted" -> random.nextInt(30) == 0 ? random.nextInt(99_999) : number;
            case "one key" -> 7;
            default -> random.nextInt(3000);
        };
        String prefix = shape.equals("shared prefix")
                ? "p".repeat(300)
                : shape.equals("growing prefix") ? "p".repeat(value % 200) : "";
        return prefix + "%05d;".formatted(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"random", "sorted", "reversed", "one key"})
    void keepsTheLeadingRowsAndCountsTheOthers(String shape) {
        SplittableRandom random = new SplittableRandom(6);
        List<Row> rows = IntStream.range(0, 5000)
                .mapToObj(number -> new Row(key(shape, number, random), number))
                .toList();
        try (Ledger ledger = new Ledger(100_000);
                Grant grant = ledger.grant(100_000);
                Sorter sorter = new Sorter(grant, new SpillArea(Disk.REAL, folder, SpillArea.Compression.NEVER), 3);
                Grant other = ledger.grant(0)) {
            sorter.keepOnly(20);
            List<Row> sorted = sort(rows, sorter, new Scratch(other));
            assertThat(sorted.subList(0, 20))
                    .isEqualTo(rows.stream()
                            .sorted(Comparator.comparing(Row::key))
                            .limit(20)
                            .toList());
            assertThat(sorter.dropped()).isEqualTo(5000 - sorted.size()).isGreaterThan(4000);
        }
    }

    private static List<Row> sort(List<Row> rows, Sorter sorter, Scratch scratch) {
        for (Row row : rows) {
            int worker = row.number() / 100 % 3;
            long key = Columns.filled(scratch, Text.of(scratch, row.key()), 1);
            sorter.add(
                    worker,
                    key,
                    Columns.filled(scratch, row.number(), 1),
                    Columns.filled(scratch, Text.of(scratch, "" + row.number()), 1),
                    sorter.contenders(worker, scratch, key, 1, scratch.column(1)));
        }
        IntStream.range(0, 3).forEach(sorter::finishLane);
        Merger merger = sorter.merge(
                500, (count, task) -> IntStream.range(0, count).parallel().forEach(task));
        List<Row> sorted = new ArrayList<>();
        for (Merger.Range range; (range = merger.claim()) != null; range.close()) {
            SortedRows merged = range.merge(scratch);
            long keys = merged.keys(scratch);
            long payloads = merged.payloads(scratch);
            for (int i = 0; i < merged.count(); i++)
                sorted.add(
                        new Row(Text.string(Mem.word(keys, i)), Integer.parseInt(Text.string(Mem.word(payloads, i)))));
        }
        return sorted;
    }

    @ParameterizedTest
    @CsvSource({
        "random, 100000000",
        "random, 200000",
        "random, 2000",
        "sorted, 100000",
        "reversed, 2000",
        "nearly sorted, 100000000",
        "one key, 30000",
        "shared prefix, 500000",
        "growing prefix, 100000000"
    })
    void isAStableSortInAnyMemory(String shape, long memory) {
        SplittableRandom random = new SplittableRandom(5);
        List<Row> rows = IntStream.range(0, 5000)
                .mapToObj(number -> new Row(key(shape, number, random), number))
                .toList();
        SpillArea area = new SpillArea(Disk.REAL, folder, SpillArea.Compression.NEVER);
        List<Row> sorted;
        try (Ledger ledger = new Ledger(memory);
                Grant grant = ledger.grant(memory);
                Sorter sorter = new Sorter(grant, area, 3);
                Grant other = ledger.grant(0)) {
            sorted = sort(rows, sorter, new Scratch(other));
        }
        assertThat(sorted)
                .isEqualTo(rows.stream().sorted(Comparator.comparing(Row::key)).toList());
        assertThat(area.spilledBytes() > 0).isEqualTo(memory < 1_000_000);
        if (memory == 2000)
            assertThat(area.spilledBytes()).as("bytes of several merge passes").isGreaterThan(3 * 5000 * 20);
    }
}
