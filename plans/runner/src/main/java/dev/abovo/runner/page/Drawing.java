package dev.abovo.runner.page;

import dev.abovo.compiler.Defined;
import dev.abovo.compiler.analysis.Dataset;
import dev.abovo.compiler.analysis.Topology;
import dev.abovo.runner.observe.Outcome;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Meter;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Skew;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.math.KVectorChain;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkLabel;
import org.eclipse.elk.graph.ElkNode;
import org.jspecify.annotations.Nullable;

/** Draws a graph, with a figure for each stage. Given the outcome of a run, it adds the counts and times. */
final class Drawing {
    private static final int MAX_NODES = 1000;
    private static final int MAX_CHARACTERS = 30;
    private static final int MIN_WIDTH = 80;
    private static final int COLOURS = 6;
    private static final double SMALLEST_SCALE = 0.8;

    /** An arrow, with its classes and what to say when the pointer is on it. */
    private record Edge(Arrangement.Arrow arrow, String classes, String tip) {}

    private final Markup page;
    private final Graph graph;
    private final Topology topology;
    private final @Nullable Outcome outcome;
    private final long mostNanos;

    Drawing(Markup page, Graph graph, @Nullable Outcome outcome) {
        this.page = page;
        this.graph = graph;
        this.outcome = outcome;
        topology = new Topology(graph);
        mostNanos = outcome == null ? 1 : mostNanos(outcome.job());
    }

    /** The time of the busiest component, and never zero. */
    static long mostNanos(Job job) {
        return job.components().stream().mapToLong(each -> each.meter().nanos()).reduce(1, Math::max);
    }

    void write() {
        Map<Integer, List<Node>> stages =
                graph.nodes().stream().collect(Collectors.groupingBy(Node::stage, TreeMap::new, Collectors.toList()));
        stages.forEach((stage, nodes) -> {
            page.open("figure", "class", "panel").leaf("figcaption", caption(stage));
            if (nodes.size() > MAX_NODES) {
                page.leaf(
                        "p",
                        "Its " + nodes.size() + " components are too many to draw; the most is " + MAX_NODES + ".");
            } else {
                draw(nodes);
            }
            page.close();
        });
        legend();
    }

    private String caption(int stage) {
        int within = stage % Node.STAGES_PER_PHASE;
        String name = "Phase " + stage / Node.STAGES_PER_PHASE + (within == 0 ? "" : ", after checkpoint " + within);
        if (outcome == null) return name;
        if (stage <= outcome.job().resumedAfter()) return name + ": finished by an earlier run";
        return outcome.status() != Outcome.Status.SUCCEEDED
                        && stage > outcome.job().stage()
                ? name + ": not reached"
                : name;
    }

    private void draw(List<Node> nodes) {
        List<Edge> edges = new ArrayList<>();
        for (Node node : nodes) {
            for (Node.Link link : node.links()) edges.add(flow(link, node));
            edges.addAll(lookups(node, nodes));
        }
        Arrangement arrangement = Arrangement.of(
                nodes.stream().map(this::box).toList(),
                edges.stream().map(Edge::arrow).toList());
        double width = arrangement.whole().getWidth();
        page.open(
                "svg",
                "class",
                "graph",
                "viewBox",
                Markup.path(0, 0, width, arrangement.whole().getHeight()),
                "width",
                width,
                "style",
                "min-width:" + (int) (width * SMALLEST_SCALE) + "px");
        for (int i = 0; i < edges.size(); i++) draw(edges.get(i), arrangement.arrow(i));
        for (Node node : nodes) draw(node, arrangement.box(node.label()));
        page.close();
    }

    private Edge flow(Node.Link link, Node consumer) {
        Flow flow = topology.flow(link);
        List<String> caption = new ArrayList<>();
        if (!link.port().equals("out")) caption.add(link.port());
        String records = "";
        int skew = 0;
        if (outcome != null) {
            Port port = outcome.job().component(link.label()).port(link.port());
            records = Units.count(port.records());
            skew = Skew.percent(port.partitions());
        }
        String count = (records + (flow.depth() > 1 ? " ×" + flow.depth() : "")).strip();
        if (!count.isEmpty()) caption.add(count);
        if (skew >= 5) caption.add("skew " + skew + "%");
        return new Edge(
                new Arrangement.Arrow(link.label(), consumer.label(), caption),
                colour(topology.node(link.label()))
                        + (flow.depth() > 1 ? " parallel" : "")
                        + (flow.diagnostic() ? " diagnostic" : ""),
                link.label() + "." + link.port() + " to " + consumer.label()
                        + (consumer.inputs().size() > 1 ? ".in" + link.input() : ""));
    }

    /** A lookup that several stages use has its stage after its label in all but the first. */
    private static List<Edge> lookups(Node user, List<Node> stage) {
        Defined defined = Defined.of(user);
        if (defined == null) return List.of();
        return stage.stream()
                .filter(node -> defined.lookups().contains(node.label().replaceFirst("/phase-[\\d.]+$", "")))
                .map(node -> new Edge(
                        new Arrangement.Arrow(node.label(), user.label(), List.of("lookup")),
                        "lookup",
                        user.label() + " searches " + node.label()))
                .toList();
    }

    private String colour(Node producer) {
        NavigableSet<Integer> pipelines = topology.pipelinesAfter(producer);
        return pipelines.size() > 1 ? "mixed" : "pipeline" + pipelines.first() % COLOURS;
    }

    private void draw(Edge edge, ElkEdge placed) {
        KVectorChain points = ElkUtil.createVectorChain(placed.getSections().getFirst());
        KVector tip = points.getLast().clone();
        double degrees = Math.toDegrees(
                Math.atan2(tip.y - points.get(points.size() - 2).y, tip.x - points.get(points.size() - 2).x));
        points.getLast()
                .sub(new KVector(Math.cos(Math.toRadians(degrees)), Math.sin(Math.toRadians(degrees))).scale(6));
        page.open("g", "class", "flow " + edge.classes()).leaf("title", edge.tip());
        page.empty(
                "polyline",
                "points",
                points.stream().map(point -> Markup.path(point.x, point.y)).collect(Collectors.joining(" ")));
        page.empty(
                "path",
                "d",
                "M0 0l-8 -4.5v9z",
                "transform",
                Markup.path("translate(", tip.x, tip.y, ") rotate(", degrees, ")"));
        ElkLabel label = placed.getLabels().getFirst();
        double y = label.getY() - 3;
        for (String line : edge.arrow().caption()) {
            y += Arrangement.LINE_HEIGHT;
            page.leaf("text", line, "x", label.getX() + label.getWidth() / 2, "y", y);
        }
        page.close();
    }

    private static String shortened(String text) {
        int length = text.codePointCount(0, text.length());
        return length <= MAX_CHARACTERS
                ? text
                : "…" + text.substring(text.offsetByCodePoints(0, length - MAX_CHARACTERS + 1));
    }

    /** The lines under a node's label. */
    private List<String> details(Node node) {
        List<String> lines = new ArrayList<>(List.of(shortened(node.type())));
        if (outcome == null) return lines;
        Meter meter = outcome.job().component(node.label()).meter();
        lines.add(meter.nanos() == 0 ? "–" : Units.time(meter.nanos()));
        if (meter.rejected() > 0) lines.add(Units.count(meter.rejected()) + " rejected");
        return lines;
    }

    private Arrangement.Box box(Node node) {
        List<String> details = details(node);
        double label = 1.2 * Arrangement.width(List.of(shortened(node.label())));
        return new Arrangement.Box(
                node.label(),
                Math.max(MIN_WIDTH, Math.max(label, 0.9 * Arrangement.width(details)) + 20),
                Symbol.of(node).headroom + 28 + Arrangement.LINE_HEIGHT * details.size() + (outcome == null ? 0 : 6));
    }

    private void draw(Node node, ElkNode placed) {
        Symbol symbol = Symbol.of(node);
        boolean failed =
                outcome != null && outcome.error() != null && outcome.error().startsWith(node.label() + ": ");
        page.open("a", "href", "#" + ReportPage.anchor(node));
        page.open(
                "g",
                "class",
                "node " + symbol.word() + (failed ? " failed" : ""),
                "transform",
                Markup.path("translate(", placed.getX(), placed.getY(), ")"));
        page.leaf(
                "title",
                node.label() + " (" + node.type() + ")"
                        + Dataset.of(node).stream()
                                .map(dataset -> "\n" + dataset)
                                .collect(Collectors.joining()));
        symbol.draw(page, placed.getWidth(), placed.getHeight());
        double middle = placed.getWidth() / 2;
        double y = symbol.headroom + 19;
        page.leaf("text", shortened(node.label()), "class", "label", "x", middle, "y", y);
        for (String line : details(node)) {
            y += Arrangement.LINE_HEIGHT;
            page.leaf("text", line, "class", line.endsWith(" rejected") ? "bad" : "", "x", middle, "y", y);
        }
        if (outcome != null) {
            double share =
                    (double) outcome.job().component(node.label()).meter().nanos() / mostNanos;
            page.empty(
                    "rect",
                    "class",
                    "time",
                    "x",
                    12,
                    "y",
                    y + 4,
                    "height",
                    4,
                    "width",
                    (placed.getWidth() - 24) * share);
        }
        if (Topology.startsPipeline(node)) badge(node, placed.getWidth());
        page.close().close();
    }

    private void badge(Node node, double right) {
        page.open("g", "class", "badge " + colour(node));
        page.empty("circle", "cx", right - 7, "cy", 0, "r", 9);
        page.leaf("text", topology.pipelinesAfter(node).first().toString(), "x", right - 7, "y", 3.5)
                .close();
    }

    private void legend() {
        page.open("p", "class", "legend");
        for (Symbol symbol : Symbol.values()) {
            page.open("svg", "viewBox", "-2 -2 54 44", "width", 27, "class", "node " + symbol.word());
            symbol.draw(page, 50, 40);
            page.close().text(symbol.word());
        }
        page.close()
                .leaf(
                        "p",
                        "A numbered dot starts a pipeline. The flows of its colour are folded into it: one worker carries each batch"
                                + " along them, with no queue between. ×4 marks a flow of four partitions."
                                + (outcome == null
                                        ? ""
                                        : " The bar in a component is its worker time, against the busiest one's."),
                        "class",
                        "note");
    }
}
