package dev.abovo.perf;

import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.SplittableRandom;

/** Generates the inputs of the lookup jobs. At scale 3 there are 30 million calls by ten million subscribers. */
final class LookupTables {
    private static final int TARIFFS = 1000;

    /** A prime, by which subscribers' numbers are scattered without repeating. */
    private static final long STRIDE = 982_451_653;

    private static final long NUMBERS = 4_000_000_000L;

    private LookupTables() {}

    static void write(String table, double scale, Writer out) throws IOException {
        long subscribers = (long) (scale / 3 * 10_000_000);
        SplittableRandom random = new SplittableRandom(subscribers);
        switch (table) {
            case "tariffs" -> {
                for (int i = 0; i < TARIFFS; i++)
                    out.write("T" + i + "|" + BigDecimal.valueOf(random.nextInt(1, 500), 2) + "|zone " + i % 37 + "\n");
            }
            case "subscribers" -> {
                for (long i = 0; i < subscribers; i++)
                    out.write(number(i) + "|" + random.nextInt(1_000_000) + "|region " + random.nextInt(50) + "\n");
            }
            default -> {
                for (long i = 0; i < 3 * subscribers; i++)
                    out.write(i + "|" + number(random.nextLong(subscribers)) + "|T" + random.nextInt(TARIFFS) + "|"
                            + random.nextInt(1, 120) + "\n");
            }
        }
    }

    private static long number(long subscriber) {
        return 440_000_000_000L + subscriber * STRIDE % NUMBERS;
    }
}
