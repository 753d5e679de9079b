package dev.abovo.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times an ICFF against RocksDB at building, random hits and random misses, and against itself in many generations. Both get
 * the same keys and records in the same order, LZ4 on blocks of 4 KiB, ten bits of filter per key, one cache budget and all
 * cores. Searches come in batches, with the files in the page cache, and their results must agree.
 */
public final class IcffRace {
    static final int BATCH = 4096;
    static final int KEY_BYTES = 12;
    static final int THREADS = Runtime.getRuntime().availableProcessors();

    private static final int GENERATIONS = 100;
    private static final byte[] TEMPLATE =
            "|0000000000|2031-00-00|0000000.00|EUR|MERCHANT 00000|card present, chip and PIN|settled".getBytes(UTF_8);
    static final int RECORD_BYTES = TEMPLATE.length;

    /** A store under test. */
    interface Contender extends AutoCloseable {
        /** Stores the records with numbers below a count, durably. */
        void build(long records) throws Exception;

        /** Gets ready for searches, with an empty cache. */
        void open() throws Exception;

        /** Searches for a batch of keys, and returns the sum of {@link #digest} over the records that it finds. */
        long find(int thread, byte[][] keys) throws Exception;

        @Override
        void close();
    }

    private record Figures(double build, long bytes, Timed hits, Timed misses) {}

    private record Timed(double seconds, long digest) {}

    private IcffRace() {}

    /** Takes {@code --records=N}, {@code --searches=N}, {@code --cache=MiB} and {@code --runs=N}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        long records = Long.parseLong(options.getOrDefault("--records", "50000000"));
        long searches = Long.parseLong(options.getOrDefault("--searches", "10000000"));
        long cache = Long.parseLong(options.getOrDefault("--cache", "512")) << 20;
        int runs = Integer.parseInt(options.getOrDefault("--runs", "2"));
        Path folder = Path.of("target", "race", "icff");
        Figures rocks = measure(new RocksContender(folder, cache), folder, records, searches, runs);
        Figures one = measure(new IcffContender(folder, cache, 1), folder, records, searches, runs);
        Figures many = measure(new IcffContender(folder, cache, GENERATIONS), folder, records, searches, runs);
        for (Figures own : List.of(one, many)) {
            if (own.hits().digest() != rocks.hits().digest()
                    || own.hits().digest() == 0
                    || own.misses().digest() != 0) throw new IllegalStateException("the results differ");
        }
        System.out.println("| | RocksDB | ICFF | lead | " + GENERATIONS
                + " generations | against one |\n|---|---|---|---|---|---|");
        row("build, s", Figures::build, rocks, one, many);
        row("hits, s", figures -> figures.hits().seconds(), rocks, one, many);
        row("misses, s", figures -> figures.misses().seconds(), rocks, one, many);
        row("size, MB", figures -> figures.bytes() / 1e6, rocks, one, many);
    }

    private static void row(
            String name,
            java.util.function.ToDoubleFunction<Figures> figure,
            Figures rocks,
            Figures one,
            Figures many) {
        double own = figure.applyAsDouble(one);
        System.out.printf(
                Locale.ROOT,
                "| %s | %.2f | %.2f | %.2fx | %.2f | %.2fx |%n",
                name,
                figure.applyAsDouble(rocks),
                own,
                figure.applyAsDouble(rocks) / own,
                figure.applyAsDouble(many),
                figure.applyAsDouble(many) / own);
    }

    private static Figures measure(Contender contender, Path folder, long records, long searches, int runs)
            throws Exception {
        for (Path file : files(Files.createDirectories(folder))) Files.delete(file);
        try (contender) {
            long start = System.nanoTime();
            contender.build(records);
            double build = (System.nanoTime() - start) / 1e9;
            long bytes = 0;
            for (Path file : files(folder)) {
                try (InputStream in = Files.newInputStream(file)) {
                    bytes += in.transferTo(OutputStream.nullOutputStream());
                }
            }
            return new Figures(
                    build,
                    bytes,
                    best(contender, 0, records, searches, runs),
                    best(contender, records, records, searches, runs));
        } finally {
            for (Path file : files(folder)) Files.delete(file);
        }
    }

    private static List<Path> files(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(Files::isRegularFile).toList();
        }
    }

    /** Opening is part of the time, as it is of a job's. */
    private static Timed best(Contender contender, long first, long range, long searches, int runs) throws Exception {
        double best = Double.MAX_VALUE;
        LongAdder digest = new LongAdder();
        for (int run = 0; run < runs; run++) {
            digest.reset();
            long start = System.nanoTime();
            contender.open();
            byte[][][] keys = new byte[THREADS][BATCH][KEY_BYTES];
            inBatches(0, searches, (thread, from, count) -> {
                SplittableRandom random = new SplittableRandom(from);
                for (byte[] key : keys[thread]) key(first + random.nextLong(range), key);
                digest.add(contender.find(thread, count == BATCH ? keys[thread] : Arrays.copyOf(keys[thread], count)));
            });
            best = Math.min(best, (System.nanoTime() - start) / 1e9);
        }
        return new Timed(best, digest.sum());
    }

    interface BatchWork {
        void run(int thread, long from, int count) throws Exception;
    }

    /** Shares a range of numbers out among the threads. */
    static void inBatches(long from, long to, BatchWork work) {
        AtomicLong next = new AtomicLong(from);
        onEachThread(thread -> {
            try {
                for (long at; (at = next.getAndAdd(BATCH)) < to; ) work.run(thread, at, (int) Math.min(BATCH, to - at));
            } catch (Exception e) {
                throw new IllegalStateException(e);
            }
        });
    }

    static void onEachThread(IntConsumer work) {
        try (ExecutorService threads = Executors.newFixedThreadPool(THREADS)) {
            IntStream.range(0, THREADS)
                    .mapToObj(thread -> CompletableFuture.runAsync(() -> work.accept(thread), threads))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
    }

    /** Twelve hex digits that are scattered, and differ for every number. */
    static void key(long number, byte[] key) {
        long scattered = number * 0x9E3779B97F4A7C15L;
        for (int i = KEY_BYTES - 1; i >= 0; i--, scattered >>>= 4)
            key[i] = (byte) "0123456789abcdef".charAt((int) scattered & 15);
    }

    /** A card transaction, with an account, a date, an amount and a merchant. */
    static void record(long number, byte[] record) {
        System.arraycopy(TEMPLATE, 0, record, 0, RECORD_BYTES);
        long random = new SplittableRandom(number).nextLong() >>> 1;
        digits(record, 11, random % 20_000_000);
        digits(record, 19, 1 + number % 12);
        digits(record, 22, 1 + number % 28);
        digits(record, 30, (random >>> 25) % 900);
        digits(record, 33, (random >>> 36) % 100);
        digits(record, 52, (random >>> 44) % 20_000);
    }

    private static void digits(byte[] record, int end, long value) {
        int at = end;
        for (long rest = value; rest > 0; rest /= 10) record[--at] = (byte) ('0' + rest % 10);
    }

    /** Of a record's bytes 3 to 10, which are its account's. */
    static long digest(long word) {
        return word * 0x9E3779B97F4A7C15L >>> 20;
    }
}
