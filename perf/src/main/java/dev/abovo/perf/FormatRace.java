package dev.abovo.perf;

import dev.abovo.memory.MappedFile;
import dev.abovo.memory.Mem;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import za.co.absa.cobrix.cobol.parser.CopybookParser;
import za.co.absa.cobrix.cobol.parser.ast.Primitive;

/**
 * Times conversions of TPC-H's line items between kinds of file, and checks that Abovo's result holds the same records as
 * its input. The peer is DuckDB or, for EBCDIC, Cobrix's parser on every core, which only decodes and writes nothing.
 */
public final class FormatRace {
    private static final String PLANS = "perf/jobs/formats/";
    private static final List<String> ALL =
            List.of("csv-csv", "dat-parquet", "parquet-dat", "jsonl-dat", "dat-jsonl", "ebcdic-dat");

    private final Path data;
    private final DuckDb sql;

    private FormatRace(Path data, DuckDb sql) {
        this.data = data;
        this.sql = sql;
    }

    /** Takes {@code --scale=S}, {@code --runs=N}, and jobs such as {@code csv-csv}. */
    public static void main(String[] arguments) throws Exception {
        Map<String, String> options = Race.options(arguments);
        double scale = Double.parseDouble(options.getOrDefault("--scale", "3"));
        Tables.provide(Race.dataFolder(scale), "items", scale);
        System.out.println("| job | peer | peer, s | Abovo, s | lead | Abovo, MB/s read |\n|---|---|---|---|---|---|");
        try (DuckDb sql = new DuckDb()) {
            for (String job : Race.jobs(arguments, ALL))
                new FormatRace(Race.dataFolder(scale), sql)
                        .run(job, Integer.parseInt(options.getOrDefault("--runs", "3")));
        }
    }

    private void run(String job, int runs) throws Exception {
        String[] kinds = job.split("-", 2);
        boolean ebcdic = kinds[0].equals("ebcdic");
        Path input = provide(kinds[0]);
        Path result = data.resolve("result." + kinds[1]);
        double peer = Double.MAX_VALUE;
        double abovo = Double.MAX_VALUE;
        for (int run = 0; run < runs; run++) {
            peer = Math.min(peer, ebcdic ? cobrix(input) : duckDb(input, result));
            Files.deleteIfExists(result);
            abovo = Math.min(abovo, abovo(ebcdic ? "from-ebcdic" : "copy", input, result));
        }
        if (!digest(result).equals(digest(data.resolve("items.dat"))))
            throw new IllegalStateException(job + ": the results differ");
        Files.delete(result);
        System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.2f | %.2f | %.1fx | %.0f |%n",
                job,
                ebcdic ? "Cobrix" : "DuckDB",
                peer,
                abovo,
                peer / abovo,
                Files.size(input) / abovo / 1e6);
    }

    /** DuckDB writes the inputs that it can, and the CSV with every string in quotes. */
    private Path provide(String kind) throws Exception {
        Path file = data.resolve("items." + kind);
        if (Files.exists(file)) return file;
        if (kind.equals("ebcdic")) {
            abovo("to-ebcdic", data.resolve("items.dat"), file);
        } else {
            sql.execute("COPY (" + source(data.resolve("items.dat")) + ") TO '" + file + "'"
                    + (kind.equals("csv") ? " (FORCE_QUOTE (returned, status, handling, carrier, note))" : ""));
        }
        return file;
    }

    private static String source(Path file) throws IOException {
        return DuckDb.source(file, Path.of(PLANS, "items.dml"));
    }

    private String digest(Path file) throws IOException, SQLException {
        return sql.value(
                "SELECT count(*) || ':' || sum(hash(order_id::BIGINT, part_id::BIGINT, supplier_id::BIGINT, line_no::BIGINT, quantity::BIGINT, price::VARCHAR,"
                        + " discount::VARCHAR, tax::VARCHAR, returned, status, shipped, promised, received, rtrim(handling), rtrim(carrier), rtrim(note))) "
                        + source(file));
    }

    private static double abovo(String plan, Path input, Path result) throws IOException, InterruptedException {
        return Race.process("bin/abovo", "run", PLANS + plan + ".yaml", "-p", "IN=" + input, "-p", "OUT=" + result);
    }

    private double duckDb(Path input, Path result) throws IOException, SQLException {
        long start = System.nanoTime();
        sql.copy(source(input), result);
        try (FileChannel file = FileChannel.open(result)) {
            file.force(true);
        }
        return Race.secondsSince(start);
    }

    private static double cobrix(Path input) throws IOException {
        String text = Files.readString(Path.of(PLANS, "items.cpy"));
        za.co.absa.cobrix.cobol.parser.Copybook copybook =
                CopybookParser.parseSimple(text, false, false, CopybookParser.parseSimple$default$4(), false);
        Primitive[] fields = Pattern.compile("05 +(\\S+)")
                .matcher(text)
                .results()
                .map(name -> (Primitive) copybook.getFieldByName(name.group(1)))
                .toArray(Primitive[]::new);
        int width = copybook.getRecordSize();
        long start = System.nanoTime();
        try (MappedFile file = new MappedFile(input)) {
            long decoded = LongStream.range(0, file.size() / width)
                    .parallel()
                    .map(record -> decode(copybook, fields, Mem.read(file.address() + record * width, width)))
                    .sum();
            if (decoded != file.size() / width * fields.length)
                throw new IllegalStateException("Cobrix could not decode every field");
        }
        return Race.secondsSince(start);
    }

    private static long decode(za.co.absa.cobrix.cobol.parser.Copybook copybook, Primitive[] fields, byte[] record) {
        try {
            long decoded = 0;
            for (Primitive field : fields) decoded += copybook.extractPrimitiveField(field, record, 0) == null ? 0 : 1;
            return decoded;
        } catch (Exception e) {
            throw new IllegalStateException(e);
        }
    }
}
