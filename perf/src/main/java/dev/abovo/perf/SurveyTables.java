package dev.abovo.perf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates the survey's inputs, whose formats say what they hold. The same size always gives the same records. */
final class SurveyTables {
    private static final int SHARDS = 10_000;
    private static final int WIDE_FIELDS = 500;
    private static final int CHUNK_BYTES = 1 << 16;

    /** A prime, by which accounts are scattered without repeating. */
    private static final long STRIDE = 982_451_653;

    /** As their UTF-8 bytes, a character for each, so that lines are written without being encoded. */
    private static final List<String> WORDS = Stream.of(
                    ("payment|invoice|the|of|overdue|balance,|\"agreed\"|transfer|Zürich|München|Überweisung|société|échéance"
                                    + "|São|año|Łódź|Kraków|İzmir|Москва|платёж|счёт|Αθήνα|東京|請求書|支払い|서울|القاهرة|€")
                            .split("\\|"))
            .map(word -> new String(word.getBytes(UTF_8), ISO_8859_1))
            .toList();

    private static final List<String> DAYS = IntStream.range(0, 1500)
            .mapToObj(day -> LocalDate.ofEpochDay(20_000 + day).toString())
            .toList();

    private final Path folder;
    private final Path formats;
    private final long bytes;
    private final long accounts;
    private final StringBuilder line = new StringBuilder();
    private SplittableRandom random = new SplittableRandom(0);
    private long id;
    private long batch;

    SurveyTables(Path folder, Path formats, long bytes) {
        this.folder = folder;
        this.formats = formats;
        this.bytes = bytes;
        accounts = bytes / 300;
    }

    /** Makes a table such as {@code payments.dat}, or a copy of one in another kind of file, unless it is there. */
    void provide(String name) throws IOException, InterruptedException, SQLException {
        if (Files.exists(folder.resolve(name))) return;
        Path part = Files.createDirectories(folder).resolve("part-" + name);
        random = new SplittableRandom(name.hashCode());
        id = 0;
        batch = 0;
        switch (name) {
            case "payments.dat" -> write(part, bytes, Long.MAX_VALUE, this::payment);
            case "accounts.dat" -> write(part, Long.MAX_VALUE, accounts, this::account);
            case "notes.dat" -> write(part, bytes, Long.MAX_VALUE, this::note);
            case "positions.dat" -> write(part, bytes, Long.MAX_VALUE, this::position);
            case "wide.dat" -> write(part, bytes, Long.MAX_VALUE, this::wide);
            case "statements.dat" -> write(part, bytes, Long.MAX_VALUE, this::statement);
            case "shards" -> {
                Files.createDirectories(part);
                for (int i = 0; i < SHARDS; i++)
                    write(part.resolve((SHARDS + i) + ".dat"), bytes / SHARDS, Long.MAX_VALUE, this::payment);
            }
            default -> convert(name.substring(0, name.indexOf('.')), part);
        }
        Files.move(part, folder.resolve(name));
    }

    /** DuckDB writes the kinds that it can, so that Abovo does not read only what it wrote. */
    private void convert(String table, Path file) throws IOException, InterruptedException, SQLException {
        if (file.toString().endsWith(".dat")) throw new IllegalArgumentException("there is no table " + table);
        provide(table + ".dat");
        String[] name = file.toString().split("\\.(?=(arrow|xml)$)", 2);
        if (name.length == 2) {
            String plan = formats.resolve(name[1] + "-out.yaml").toString();
            Race.process("bin/abovo", "run", plan, "-p", "DATA=" + folder, "-p", "OUT=" + name[0]);
            return;
        }
        try (DuckDb duckDb = new DuckDb()) {
            duckDb.copy(DuckDb.source(folder.resolve(table + ".dat"), formats.resolve(table + ".dml")), file);
        }
    }

    private void write(Path file, long maxBytes, long maxRecords, Runnable record) throws IOException {
        try (OutputStream out = Files.newOutputStream(file)) {
            for (long written = 0; written < maxBytes && id < maxRecords; written += line.length()) {
                line.setLength(0);
                for (; line.length() < Math.min(CHUNK_BYTES, maxBytes - written) && id < maxRecords; id++) {
                    record.run();
                    line.append('\n');
                }
                out.write(line.toString().getBytes(ISO_8859_1));
            }
        }
    }

    private void payment() {
        if (random.nextInt(20) == 0) batch++;
        line.append(id).append('|').append(batch).append('|');
        iban(random.nextLong(accounts)).append('|');
        line.append(random.nextInt(10) < 3 ? 7 : (long) Math.pow((double) accounts, random.nextDouble()) - 1)
                .append('|');
        words(random, 2).append('|');
        money().append('|');
        if (random.nextInt(10) >= 4) money();
        line.append('|')
                .append(day())
                .append('|')
                .append(random.nextBoolean() ? day() : "")
                .append('|');
        (random.nextInt(10) == 0 ? line.append("n/a") : money()).append('|');
        for (int tags = random.nextInt(4); tags >= 0; tags--)
            line.append('t').append(random.nextInt(100)).append(tags > 0 ? "," : "");
    }

    private void account() {
        long number = id * STRIDE % accounts;
        iban(number).append('|').append(number).append('|');
        words(random, 3).append('|').append(day()).append('|');
        money();
    }

    private void note() {
        line.append(id).append("|correspondence/customers/retail/");
        words(new SplittableRandom(random.nextLong(bytes / 4000)), 8).append('|');
        words(random, random.nextInt(20, 200));
    }

    private void position() {
        line.append(random.nextInt(1000)).append('|').append(random.nextInt(10, 100));
        digits(18);
        digits(18).append(random.nextInt(4) == 0 ? "|-" : "|").append(random.nextInt(1, 100));
        digits(18).append('.');
        digits(10).append('|').append(random.nextInt(10)).append('.');
        digits(6);
    }

    private void wide() {
        for (int field = 0; field < WIDE_FIELDS; field++) {
            if (field > 0) line.append('|');
            switch (field / 100) {
                case 0, 1 -> line.append(random.nextInt(10 << field % 16));
                case 2 -> money();
                default -> words(random, 1);
            }
        }
    }

    private void statement() {
        iban(random.nextLong(accounts));
        digits(3).append(day());
        int start = line.length();
        money().insert(start, " ".repeat(start + 12 - line.length()));
        line.append("reference ").append(id);
        line.repeat(' ', start + 52 - line.length());
    }

    /** Of 22 characters, of which the first twelve hardly vary. */
    private StringBuilder iban(long number) {
        return line.append("DE").append(10 + number % 3).append("37040044").append(1_000_000_000 + number);
    }

    private StringBuilder words(SplittableRandom from, int count) {
        for (int i = 0; i < count; i++) line.append(i > 0 ? " " : "").append(WORDS.get(from.nextInt(WORDS.size())));
        return line;
    }

    private StringBuilder money() {
        line.append(random.nextInt(2 << random.nextInt(16))).append('.');
        return digits(2);
    }

    private StringBuilder digits(int count) {
        long rest = random.nextLong(1_000_000_000_000_000_000L);
        for (int i = 0; i < count; i++, rest /= 10) line.append((char) ('0' + rest % 10));
        return line;
    }

    private String day() {
        return DAYS.get(random.nextInt(DAYS.size()));
    }
}
