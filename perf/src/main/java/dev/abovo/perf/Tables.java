package dev.abovo.perf;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.trino.tpch.Order;
import io.trino.tpch.OrderGenerator;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** Generates the benchmarks' inputs. The same scale always gives the same bytes. */
final class Tables {
    private static final int REGIONS = 50;
    private static final int RECORD_BYTES = 100;
    private static final int KEY_BYTES = 10;

    private Tables() {}

    /** The table's file, which is written if it is not there yet. */
    static Path provide(Path folder, String table, double scale) throws IOException {
        Path file = folder.resolve(table + ".dat");
        if (Files.exists(file)) return file;
        Path part = Files.createDirectories(folder).resolve(table + ".part");
        try (Writer out = Files.newBufferedWriter(part, ISO_8859_1)) {
            switch (table) {
                case "sales" -> sales((long) (scale * 40_000_000), out);
                case "items" -> TpchTables.write("lineitem", scale, out);
                case "orders", "orders_later" -> orders(scale, table.equals("orders_later"), out);
                case "records" -> records((long) (scale * 10_000_000), out);
                case "calls", "tariffs", "subscribers" -> LookupTables.write(table, scale, out);
                default -> TpchTables.write(table, scale, out);
            }
        }
        return Files.move(part, file);
    }

    /** Short records: 50 regions of unequal size, amounts of one to six figures, and a few refunds. */
    static void sales(long count, Writer out) throws IOException {
        SplittableRandom random = new SplittableRandom(count);
        for (long i = 0; i < count; i++) {
            int region = random.nextInt(1 + random.nextInt(REGIONS));
            long cents = random.nextLong(10, 100L << random.nextInt(13)) * (random.nextInt(40) == 0 ? -1 : 1);
            line(
                    out,
                    ",",
                    "" + (char) ('A' + region / 5) + (char) ('K' + region % 5),
                    money(cents),
                    day(20_000 + random.nextInt(1500)));
        }
    }

    /** TPC-H's orders. In the later extract, some are gone, some have another price and some another key. */
    private static void orders(double scale, boolean later, Writer out) throws IOException {
        SplittableRandom random = new SplittableRandom(0);
        for (Order order : new OrderGenerator(scale, 1, 1)) {
            double change = later ? random.nextDouble() : 1;
            if (change < 0.005) continue;
            line(
                    out,
                    "|",
                    change < 0.015 ? -order.orderKey() : order.orderKey(),
                    order.customerKey(),
                    order.orderStatus(),
                    money(order.totalPriceInCents() + (change < 0.06 ? 99 : 0)),
                    day(order.orderDate()),
                    order.orderPriority(),
                    order.clerk(),
                    order.shipPriority(),
                    order.comment());
        }
    }

    /** The shape of the Sort Benchmark's text records: 100 bytes, of which the first ten are a random key. */
    private static void records(long count, Writer out) throws IOException {
        SplittableRandom random = new SplittableRandom(count);
        char[] record = ("-".repeat(RECORD_BYTES - 1) + "\n").toCharArray();
        for (long i = 0; i < count; i++) {
            for (int at = 0; at < KEY_BYTES; at++) record[at] = (char) random.nextInt('!', '~' + 1);
            HexFormat.of().toHexDigits(i).getChars(0, 16, record, KEY_BYTES + 2);
            out.write(record);
        }
    }

    private static BigDecimal money(long cents) {
        return BigDecimal.valueOf(cents, 2);
    }

    private static LocalDate day(int epochDay) {
        return LocalDate.ofEpochDay(epochDay);
    }

    private static void line(Writer out, String delimiter, Object... fields) throws IOException {
        StringJoiner line = new StringJoiner(delimiter, "", "\n");
        for (Object field : fields) line.add(field.toString());
        out.write(line.toString());
    }
}
