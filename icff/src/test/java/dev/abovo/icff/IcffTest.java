package dev.abovo.icff;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Disk;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.SpillArea;
import dev.abovo.memory.Text;
import dev.abovo.mfs.Multifile;
import dev.abovo.mfs.MultifileSystem;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.Partitioning;
import dev.abovo.mfs.Publication;
import dev.abovo.sortmerge.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds files to a sorted multimap, over random appends, failures and consolidations. */
class IcffTest {
    private static final IcffSchema SCHEMA = new IcffSchema("test", false, List.of("primary", "secondary"));

    /** A record's secondary key is its first byte and a stop. */
    private static final GenerationWriter.Indexer INDEXER = (scratch, _, records, rows) -> {
        long keys = scratch.column(rows);
        for (int row = 0; row < rows; row++)
            Mem.setWord(
                    keys,
                    row,
                    Text.of(scratch, Text.string(Mem.word(records, row)).charAt(0) + "."));
        return keys;
    };

    private record Row(String key, String record) {}

    private final Ledger ledger = new Ledger(0);
    private final Grant grant = ledger.grant(0);
    private final Scratch scratch = new Scratch(grant);
    private Path folder;

    @BeforeEach
    void keepFolder(@TempDir Path temporary) {
        folder = temporary;
    }

    @AfterEach
    void nothingLeaks() {
        grant.close();
        assertThat(ledger.used()).isZero();
    }

    private Workshop shop(long memory, int batchRows) {
        return new Workshop(
                ledger,
                memory,
                new SpillArea(Disk.REAL, folder.resolve("work"), SpillArea.Compression.NEVER),
                Crew.alone(ledger),
                batchRows);
    }

    /** Stages a generation, which shows only if it is published. */
    private void append(Publication publication, String name, List<Row> rows, Workshop shop, Vintage vintage) {
        Multifile multifile = Multifile.named(name);
        Output.Mode mode = new Output.Mode(true, false);
        List<Output> outputs = multifile == null
                ? List.of(publication.open(name, grant, 0, mode))
                : multifile.open(publication, grant, Partitioning.UNKNOWN, mode);
        List<Path> paths = multifile == null ? List.of(Path.of(name)) : multifile.partitions();
        List<Appender> targets = IntStream.range(0, paths.size())
                .mapToObj(i -> new Appender(
                        outputs.get(i)::append, paths.get(i).toFile().length()))
                .toList();
        try (GenerationWriter writer = new GenerationWriter(SCHEMA, targets, shop, INDEXER, true)) {
            writer.add(
                    0,
                    scratch,
                    column(rows.stream().map(Row::key).toList()),
                    Columns.sequence(scratch, 1, rows.size()),
                    column(rows.stream().map(Row::record).toList()),
                    rows.size());
            writer.finish(vintage);
        }
    }

    private void append(String name, List<Row> rows, Workshop shop, Vintage vintage) {
        try (Publication publication = new Publication(Disk.REAL)) {
            append(publication, name, rows, shop, vintage);
            publication.publish(true);
        }
    }

    private Consolidation.Outcome consolidate(String name, Consolidation consolidation) {
        try (Publication publication = new Publication(Disk.REAL)) {
            Consolidation.Outcome outcome =
                    consolidation.apply(name, publication, grant, shop(1 << 20, 300), _ -> INDEXER);
            publication.publish(true);
            return outcome;
        }
    }

    private long column(List<String> texts) {
        long column = scratch.column(texts.size());
        for (int i = 0; i < texts.size(); i++) Mem.setWord(column, i, Text.of(scratch, texts.get(i)));
        return column;
    }

    private List<String> drain(IcffCursor cursor) {
        List<String> records = new ArrayList<>();
        for (long column = scratch.column(50); cursor.hasMore(); ) {
            int count = cursor.read(scratch, 0, column, 50);
            for (int i = 0; i < count; i++) records.add(Text.string(Mem.word(column, i)));
        }
        return records;
    }

    /** Keys that share long prefixes, some of them hot, and none the start of another. */
    private static String key(SplittableRandom random, String prefix) {
        return prefix
                + (random.nextInt(4) == 0
                        ? "hot" + random.nextInt(2)
                        : "k".repeat(random.nextInt(2) * 9) + random.nextInt(300))
                + ".";
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void agreesWithASortedMultimap(int seed) {
        SplittableRandom random = new SplittableRandom(seed);
        boolean parallel = seed % 3 == 0;
        if (parallel)
            MultifileSystem.create(
                    Disk.REAL,
                    folder.resolve("m"),
                    List.of(folder.resolve("p0"), folder.resolve("p1"), folder.resolve("p2")));
        String name = folder.resolve(parallel ? "m/f.icff" : "f.icff").toString();
        String prefix = "p".repeat(List.of(0, 11, 300).get(seed / 2 % 3));
        List<List<Row>> newestFirst = new ArrayList<>();
        for (int step = 0; step < 12; step++) {
            List<Row> rows = new ArrayList<>();
            for (int left = random.nextInt(6) == 0 ? 0 : random.nextInt(400); left > 0; left--)
                rows.add(new Row(
                        key(random, prefix),
                        (char) random.nextInt('a', 'z') + " " + step + " " + left
                                + "x".repeat(random.nextInt(200) == 0 ? 70_000 : random.nextInt(60))));
            Workshop shop = shop(random.nextBoolean() ? 1 : 1 << 20, random.nextInt(1, 500));
            if (step % 4 == 2) {
                try (Publication failing = new Publication(Disk.REAL)) {
                    append(failing, name, rows, shop, Vintage.now());
                    failing.flush(true);
                }
            } else if (step == 9) {
                int keep = random.nextInt(1, 9);
                try (Icff reader = Icff.open(name)) {
                    List<Row> kept = newestFirst.stream()
                            .limit(keep)
                            .flatMap(List::stream)
                            .toList();
                    assertThat(consolidate(name, new Consolidation(keep, Instant.MIN, Instant.MIN))
                                    .kept())
                            .isEqualTo(kept.size());
                    assertAgrees(reader, newestFirst, random, prefix);
                    newestFirst = new ArrayList<>(List.of(kept));
                }
            } else {
                append(name, rows, shop, Vintage.now());
                newestFirst.addFirst(rows);
            }
            try (Icff file = Icff.open(name)) {
                assertAgrees(file, newestFirst, random, prefix);
            }
            scratch.reset();
        }
    }

    private void assertAgrees(Icff file, List<List<Row>> newestFirst, SplittableRandom random, String prefix) {
        NavigableMap<String, List<String>> model = new TreeMap<>();
        newestFirst.stream()
                .flatMap(List::stream)
                .forEach(row ->
                        model.computeIfAbsent(row.key(), _ -> new ArrayList<>()).add(row.record()));
        List<String> all = model.values().stream().flatMap(List::stream).toList();
        assertThat(file.records()).isEqualTo(all.size());
        try (Grant memory = ledger.grant(random.nextBoolean() ? 1 << 20 : 40_000)) {
            file.verify(new Scratch(grant));
            BlockCache cache = new BlockCache(memory);
            Searcher searcher = new Searcher(file, 0, cache);
            List<String> keys = Stream.concat(
                            Stream.of("!.", "~."),
                            Stream.generate(() -> key(random, prefix)).limit(60))
                    .toList();
            for (boolean counted : List.of(true, false)) {
                long records = scratch.column(keys.size());
                long counts = scratch.zeroed(8L * keys.size());
                searcher.find(scratch, column(keys), keys.size(), records, counts, counted);
                for (int i = 0; i < keys.size(); i++) {
                    List<String> expected = model.getOrDefault(keys.get(i), List.of());
                    assertThat(Mem.word(counts, i)).isEqualTo(counted ? expected.size() : Math.min(1, expected.size()));
                    if (!expected.isEmpty())
                        assertThat(Text.string(Mem.word(records, i))).isEqualTo(expected.getFirst());
                }
            }
            for (String key : keys.subList(0, 8))
                assertThat(drain(searcher.matching(scratch, Text.of(scratch, key))))
                        .isEqualTo(model.getOrDefault(key, List.of()));
            assertThat(drain(searcher.between(scratch, Text.of(scratch, keys.get(2)), Text.of(scratch, prefix + "k"))))
                    .isEqualTo(model.tailMap(keys.get(2), true).entrySet().stream()
                            .filter(entry -> entry.getKey().compareTo(prefix + "l") < 0)
                            .flatMap(entry -> entry.getValue().stream())
                            .toList());
            String letter = Character.toString(random.nextInt('a', 'z'));
            assertThat(drain(new Searcher(file, 1, cache).matching(scratch, Text.of(scratch, letter + "."))).stream()
                            .sorted()
                            .toList())
                    .isEqualTo(all.stream()
                            .filter(record -> record.startsWith(letter))
                            .sorted()
                            .toList());
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void threadsThatFillTheSharedFilterTogetherLoseNoKey(int threads) throws Exception {
        String name = folder.resolve("f.icff").toString();
        List<String> appended = new ArrayList<>();
        for (int size : List.of(1, 40_000, 0, 3, 20_000, 16_384, 500, 9000)) {
            List<Row> rows = IntStream.range(appended.size(), appended.size() + size)
                    .mapToObj(number -> new Row(number + ".", "r"))
                    .toList();
            boolean isFirst = Files.notExists(Path.of(name));
            append(name, rows, shop(16 << 20, 5000), Vintage.now());
            if (!isFirst) rows.forEach(row -> appended.add(row.key()));
        }
        List<String> absent = appended.stream().map(key -> "-" + key).toList();
        try (Icff file = Icff.open(name);
                Grant memory = ledger.grant(16 << 20);
                ExecutorService pool = Executors.newFixedThreadPool(threads)) {
            List<SortedTable> tables = file.generations().subList(0, 7).stream()
                    .map(generation -> generation.table(0))
                    .toList();
            long present = Keys.hashes(scratch, column(appended), appended.size(), -1);
            long missing = Keys.hashes(scratch, column(absent), absent.size(), -1);
            for (int round = 0; round < 10; round++) {
                SharedFilter filter = requireNonNull(SharedFilter.over(tables, memory));
                CyclicBarrier start = new CyclicBarrier(threads);
                Callable<Integer> search = () -> {
                    start.await();
                    return passing(filter, present, appended.size());
                };
                for (Future<Integer> passed : pool.invokeAll(Collections.nCopies(threads, search)))
                    assertThat(passed.get()).isEqualTo(appended.size());
                assertThat(passing(filter, present, appended.size())).isEqualTo(appended.size());
                assertThat(passing(filter, missing, absent.size())).isLessThan(absent.size() / 50);
            }
        }
    }

    private int passing(SharedFilter filter, long hashes, int count) {
        try (Scratch own = new Scratch(grant)) {
            return filter.narrow(own, hashes, Columns.sequence(own, 0, count), count);
        }
    }

    private String twoGenerations() {
        String name = folder.resolve("f.icff").toString();
        append(name, List.of(new Row("a.", "first")), shop(1 << 20, 10), Vintage.now());
        append(name, List.of(new Row("a.", "second"), new Row("b.", "third")), shop(1 << 20, 10), Vintage.now());
        return name;
    }

    private long verified(String name) {
        try (Icff file = Icff.open(name)) {
            file.verify(scratch);
            return file.records();
        }
    }

    @Test
    void everyChangedByteIsNoticed() throws IOException {
        String name = twoGenerations();
        byte[] bytes = Files.readAllBytes(Path.of(name));
        for (int at = 0; at < bytes.length; at++) {
            byte[] changed = bytes.clone();
            changed[at] ^= (byte) (1 << at % 8);
            Files.write(Path.of(name), changed);
            assertThatThrownBy(() -> verified(name), "byte " + at)
                    .isInstanceOf(JobFailure.class)
                    .hasMessageContaining("f.icff");
        }
    }

    @Test
    void partOfAGenerationIsInvisibleDuringItsAppendAndDamageAfterIt() throws IOException {
        String name = twoGenerations();
        byte[] bytes = Files.readAllBytes(Path.of(name));
        int first;
        try (Icff file = Icff.open(name)) {
            first = (int) file.generations().getLast().bytes();
        }
        try (Publication appending = new Publication(Disk.REAL)) {
            appending.open(name, grant, 0, new Output.Mode(true, false));
            for (int length = first; length < bytes.length; length += 7) {
                Files.write(Path.of(name), Arrays.copyOf(bytes, length));
                assertThat(verified(name)).isEqualTo(1);
            }
        }
        assertThatThrownBy(() -> verified(name)).hasMessageContaining("cut short");
    }

    @Test
    void generationsExpireByTheirDates() {
        String name = folder.resolve("f.icff").toString();
        for (int day = 1; day <= 5; day++)
            append(name, List.of(new Row("a.", "day " + day)), shop(1 << 20, 10), new Vintage(day(day), day(day)));
        assertThat(consolidate(name, new Consolidation(9, day(2), day(4)))).isEqualTo(new Consolidation.Outcome(4, 1));
        try (Icff file = Icff.open(name)) {
            assertThat(file.generations())
                    .map(Generation::vintage)
                    .containsExactly(
                            new Vintage(day(4), day(5)), new Vintage(day(3), day(3)), new Vintage(day(2), day(2)));
        }
        assertThat(consolidate(name, new Consolidation(9, day(5), Instant.MIN)).kept())
                .isEqualTo(2);
        consolidate(name, new Consolidation(9, day(6), Instant.MIN));
        assertThat(verified(name)).isZero();
    }

    private static Instant day(int number) {
        return Instant.EPOCH.plus(number, ChronoUnit.DAYS);
    }

    @Test
    void missesReadFewBlocksAndRepeatedHitsNone() {
        String name = folder.resolve("f.icff").toString();
        for (int generation = 0; generation < 20; generation++)
            append(
                    name,
                    IntStream.range(100 * generation, 100 * generation + 100)
                            .mapToObj(i -> new Row(i * 7919 % 2000 + ".", "record " + i))
                            .toList(),
                    shop(1 << 20, 100),
                    Vintage.now());
        try (Icff file = Icff.open(name);
                Grant memory = ledger.grant(4 << 20)) {
            BlockCache cache = new BlockCache(memory);
            Searcher searcher = new Searcher(file, 0, cache);
            IntConsumer find = key ->
                    searcher.find(scratch, column(List.of(key + ".")), 1, scratch.column(1), scratch.zeroed(8), false);
            IntStream.range(2000, 3000).forEach(find);
            assertThat(cache.blocksRead() + cache.hits()).isLessThan(40);
            IntStream.range(0, 500).forEach(find);
            assertThat(cache.blocksRead()).isEqualTo(20);
        }
    }
}
