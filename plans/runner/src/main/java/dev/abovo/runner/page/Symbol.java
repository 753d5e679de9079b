package dev.abovo.runner.page;

import dev.abovo.compiler.analysis.Dataset;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import java.util.Locale;

/** The outline of a node. */
enum Symbol {
    COMPONENT(0),
    FILE(12),
    MULTIFILE(12),
    TABLE(12),
    CHECKPOINT(0);

    private static final double RIM = 6;

    /** The height that its ornament takes above the text. */
    final int headroom;

    Symbol(int headroom) {
        this.headroom = headroom;
    }

    static Symbol of(Node node) {
        if (node.role() == Node.Role.SAVES || node.role() == Node.Role.RESTORES) return CHECKPOINT;
        if (node.type().endsWith("-table")) return TABLE;
        if (!node.type().endsWith("-file") && Dataset.of(node).isEmpty()) return COMPONENT;
        Flow out = node.ports().get("out");
        return node.depth() > 1 || (out != null && out.depth() > 1) ? MULTIFILE : FILE;
    }

    String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    void draw(Markup svg, double width, double height) {
        switch (this) {
            case COMPONENT -> svg.empty("rect", "class", "shape", "width", width, "height", height, "rx", 4);
            case CHECKPOINT -> svg.empty("rect", "class", "shape", "width", width, "height", height, "rx", 16);
            case FILE, MULTIFILE -> cylinder(svg, width, height);
            case TABLE -> grid(svg, width, height);
        }
    }

    private void cylinder(Markup svg, double width, double height) {
        String arc = Markup.path("A", width / 2, RIM, 0, 0, 0);
        svg.empty(
                "path",
                "class",
                "shape",
                "d",
                Markup.path("M", 0, RIM, "V", height - RIM, arc, width, height - RIM, "V", RIM, arc, 0, RIM, "Z"));
        svg.empty("path", "class", "line", "d", Markup.path("M", 0, RIM, arc, width, RIM));
        for (int part = 1; this == MULTIFILE && part < 4; part++) {
            double sag = RIM * Math.sqrt(1 - Math.pow(part / 2.0 - 1, 2));
            svg.empty(
                    "path",
                    "class",
                    "line faint",
                    "d",
                    Markup.path("M", width * part / 4, RIM - sag, "V", height - RIM + sag));
        }
    }

    private void grid(Markup svg, double width, double height) {
        svg.empty("rect", "class", "shape", "width", width, "height", height);
        svg.empty("path", "class", "line", "d", Markup.path("M", 0, headroom, "H", width));
        for (int part = 1; part < 4; part++)
            svg.empty("path", "class", "line faint", "d", Markup.path("M", width * part / 4, 0, "V", height));
        for (int y = 2 * headroom; y < height - 2; y += headroom)
            svg.empty("path", "class", "line faint", "d", Markup.path("M", 0, y, "H", width));
    }
}
