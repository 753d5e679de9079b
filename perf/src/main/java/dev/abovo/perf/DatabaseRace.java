package dev.abovo.perf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Loads and unloads one PostgreSQL table with Abovo, with psql's {@code \copy} and with plain JDBC, and checks each result. */
public final class DatabaseRace {
    private static final String PASSWORD = UUID.randomUUID().toString();
    private static final int BATCH = 10_000;

    private final Path data;
    private final Path input;
    private final Path output;
    private final int port;
    private final int runs;
    private long totalCents;

    private DatabaseRace(Path data, int port, int runs) {
        this.data = data;
        this.port = port;
        this.runs = runs;
        input = data.resolve("ledger.dat");
        output = data.resolve("unloaded.dat");
    }

    /** Takes {@code --rows=N} and {@code --runs=N}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path data = Files.createTempDirectory("abovo-database-race");
        ProcessBuilder builder = new ProcessBuilder(
                        "bin/scratch-postgres",
                        data.toString(),
                        Integer.toString(port),
                        "-c",
                        "max_wal_size=8GB",
                        "-c",
                        "autovacuum=off")
                .redirectErrorStream(true)
                .redirectOutput(data.resolve("log").toFile());
        builder.environment().put("PGPASSWORD", PASSWORD);
        Process server = builder.start();
        try {
            DatabaseRace race = new DatabaseRace(data, port, Integer.parseInt(options.getOrDefault("--runs", "3")));
            race.generate(Integer.parseInt(options.getOrDefault("--rows", "10000000")));
            race.await(server);
            race.all();
        } finally {
            server.destroy();
            server.waitFor();
            Race.process("rm", "-rf", data.toString());
        }
    }

    private String url() {
        return "jdbc:postgresql://127.0.0.1:" + port + "/postgres";
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection(url(), "abovo", PASSWORD);
    }

    private void await(Process server) throws Exception {
        while (true) {
            try (Connection _ = connect()) {
                return;
            } catch (SQLException notYet) {
                if (server.waitFor(100, TimeUnit.MILLISECONDS))
                    throw new IOException(Files.readString(data.resolve("log")), notYet);
            }
        }
    }

    private void generate(int rows) throws IOException {
        Files.writeString(data.resolve("ledger.dbc"), url() + "\nuser: abovo\npassword: " + PASSWORD + "\n");
        SplittableRandom random = new SplittableRandom(1);
        try (Writer file = Files.newBufferedWriter(input)) {
            for (int id = 1; id <= rows; id++) {
                long cents = random.nextLong(-1_000_000, 10_000_000);
                totalCents += cents;
                file.write(id + "|" + random.nextInt(1_000_000) + "|" + BigDecimal.valueOf(cents, 2) + "|"
                        + LocalDate.ofEpochDay(random.nextInt(18_000, 21_000)) + "|payment "
                        + Long.toString(random.nextLong(1L << 60), 36) + "\n");
            }
        }
    }

    private void all() throws Exception {
        System.out.println("| job | Abovo, s | psql, s | plain JDBC, s |\n|---|---|---|---|");
        double psql = load(() -> psql("from", input));
        double jdbc = load(this::insertBatches);
        print("load", load(() -> abovo("db-load")), psql, jdbc);
        print("load, ready for rejects", load(() -> abovo("db-load", "-p", "THRESHOLD=never")), psql, jdbc);
        execute("vacuum analyze ledger", "checkpoint");
        print("unload", unload(() -> abovo("db-unload")), unload(() -> psql("to", output)), unload(this::fetchRows));
    }

    private static void print(String job, double abovo, double psql, double jdbc) {
        System.out.printf(Locale.ROOT, "| %s | %.2f | %.2f | %.2f |%n", job, abovo, psql, jdbc);
    }

    private void execute(String... statements) throws SQLException {
        try (Connection connection = connect()) {
            for (String sql : statements) connection.createStatement().execute(sql);
        }
    }

    private double load(Callable<Double> loader) throws Exception {
        double best = Double.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            execute(
                    "drop table if exists ledger",
                    "create table ledger (id bigint, account integer, amount numeric(12, 2), booked date, memo text)",
                    "checkpoint");
            best = Math.min(best, loader.call());
            try (Connection connection = connect();
                    ResultSet total =
                            connection.createStatement().executeQuery("select 100 * sum(amount) from ledger")) {
                if (!total.next() || total.getLong(1) != totalCents)
                    throw new IllegalStateException("the table's total is wrong");
            }
        }
        return best;
    }

    private double unload(Callable<Double> unloader) throws Exception {
        double best = Double.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            best = Math.min(best, unloader.call());
            if (digest(output) != digest(input)) throw new IllegalStateException("the unloaded rows are wrong");
            Files.delete(output);
        }
        return best;
    }

    /** The server may put a short row into an earlier page, so the order does not count. */
    private static long digest(Path file) throws IOException {
        try (Stream<String> lines = Files.lines(file)) {
            return lines.mapToLong(String::hashCode).sum();
        }
    }

    private double abovo(String job, String... more) throws IOException, InterruptedException {
        return Race.process(Stream.concat(
                        Stream.of(
                                "bin/abovo",
                                "run",
                                "perf/jobs/" + job + ".yaml",
                                "-p",
                                "DATA=" + data,
                                "--work-dir",
                                data.resolve("work").toString()),
                        Stream.of(more))
                .toArray(String[]::new));
    }

    private double psql(String direction, Path file) throws IOException, InterruptedException {
        Process finder = new ProcessBuilder("bin/scratch-postgres").start();
        String programs = new String(finder.getInputStream().readAllBytes(), UTF_8).strip();
        return Race.process(
                "env",
                "PGPASSWORD=" + PASSWORD,
                programs + "/psql",
                "-X",
                "-h",
                "127.0.0.1",
                "-p",
                Integer.toString(port),
                "-U",
                "abovo",
                "postgres",
                "-c",
                "\\copy ledger " + direction + " '" + file + "' delimiter '|'");
    }

    private double insertBatches() throws IOException, SQLException {
        long start = System.nanoTime();
        try (Connection connection = connect();
                BufferedReader lines = Files.newBufferedReader(input);
                PreparedStatement insert = connection.prepareStatement("insert into ledger values (?, ?, ?, ?, ?)")) {
            connection.setAutoCommit(false);
            int count = 0;
            for (String line; (line = lines.readLine()) != null; ) {
                String[] cells = line.split("\\|", -1);
                insert.setLong(1, Long.parseLong(cells[0]));
                insert.setInt(2, Integer.parseInt(cells[1]));
                insert.setBigDecimal(3, new BigDecimal(cells[2]));
                insert.setObject(4, LocalDate.parse(cells[3]));
                insert.setString(5, cells[4]);
                insert.addBatch();
                if (++count % BATCH == 0) insert.executeBatch();
            }
            insert.executeBatch();
            connection.commit();
        }
        return (System.nanoTime() - start) / 1e9;
    }

    private double fetchRows() throws IOException, SQLException {
        long start = System.nanoTime();
        try (Connection connection = connect();
                Writer file = Files.newBufferedWriter(output);
                PreparedStatement query = connection.prepareStatement("select * from ledger")) {
            connection.setAutoCommit(false);
            query.setFetchSize(BATCH);
            for (ResultSet row = query.executeQuery(); row.next(); )
                file.write(row.getLong(1) + "|" + row.getInt(2) + "|" + row.getBigDecimal(3) + "|"
                        + row.getObject(4, LocalDate.class) + "|" + row.getString(5) + "\n");
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
