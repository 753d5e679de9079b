package dev.abovo.runner.page;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.ToLongFunction;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.HistogramIterationValue;

/** The page's small pictures of numbers. */
final class Charts {
    private static final double WIDTH = 640;
    private static final double HEIGHT = 170;
    private static final double LEFT = 62;
    private static final double TOP = 18;
    private static final double BOTTOM = HEIGHT - 22;

    /** Three bars to a factor of ten, from a microsecond to ten seconds. */
    private static final int LATENCY_BARS = 21;

    private Charts() {}

    /** A number of bytes over the time of a run, with a mark where each later phase starts. */
    static void overTime(
            Markup page,
            String title,
            List<Timeline.Point> points,
            ToLongFunction<Timeline.Point> bytes,
            String style) {
        long end = Math.max(1, points.getLast().nanos());
        long top = Long.highestOneBit(2 * points.stream().mapToLong(bytes).reduce(1 << 20, Math::max) - 1);
        double right = WIDTH - 28;
        page.open("figure", "class", "panel").leaf("figcaption", title);
        page.open("svg", "class", "chart", "viewBox", Markup.path(0, 0, WIDTH, HEIGHT));
        for (int tick = 0; tick <= 4; tick++) {
            double y = BOTTOM - (BOTTOM - TOP) * tick / 4;
            page.empty("path", "class", "grid", "d", Markup.path("M", LEFT, y, "H", right));
            page.leaf("text", Units.bytes(top / 4 * tick), "x", LEFT - 6, "y", y + 4, "text-anchor", "end");
            page.leaf(
                    "text",
                    Units.time(end * tick / 4),
                    "x",
                    LEFT + (right - LEFT) * tick / 4,
                    "y",
                    HEIGHT - 6,
                    "text-anchor",
                    "middle");
        }
        StringBuilder area = new StringBuilder(Markup.path("M", LEFT, BOTTOM));
        int phase = points.getFirst().phase();
        for (Timeline.Point point : points) {
            double x = LEFT + (right - LEFT) * point.nanos() / end;
            area.append(Markup.path("L", x, BOTTOM - (BOTTOM - TOP) * bytes.applyAsLong(point) / top));
            if (point.phase() == phase) continue;
            phase = point.phase();
            page.empty("path", "class", "mark", "d", Markup.path("M", x, TOP - 12, "V", BOTTOM));
            page.leaf("text", "phase " + phase, "x", x + 4, "y", TOP - 4);
        }
        page.empty("path", "class", style, "d", area + Markup.path("V", BOTTOM, "Z"))
                .close()
                .close();
    }

    static void latencies(Markup page, Histogram histogram) {
        long[] counts = new long[LATENCY_BARS];
        for (HistogramIterationValue step : histogram.recordedValues()) {
            double bar = 3 * Math.log10(Math.max(1, step.getValueIteratedTo() / 1e3));
            counts[Math.min(LATENCY_BARS - 1, (int) bar)] += step.getCountAtValueIteratedTo();
        }
        bars(page, counts, bar -> "from " + Units.time((long) (1e3 * Math.pow(10, bar / 3.0))));
    }

    /** A row of bars, each of which tells its name and count when the pointer is on it. */
    static void bars(Markup page, long[] counts, IntFunction<String> name) {
        long most = Arrays.stream(counts).reduce(1, Math::max);
        double width = Math.min(16, 168.0 / counts.length);
        page.open("svg", "class", "bars", "width", 168, "height", 20);
        page.empty("path", "class", "grid", "d", Markup.path("M0 19.5H", width * counts.length));
        for (int i = 0; i < counts.length; i++) {
            if (counts[i] == 0) continue;
            double height = Math.max(1.5, 19.0 * counts[i] / most);
            page.open("rect", "x", i * width, "y", 19 - height, "width", width * 0.85, "height", height);
            page.leaf("title", name.apply(i) + ": " + Units.count(counts[i])).close();
        }
        page.close();
    }
}
