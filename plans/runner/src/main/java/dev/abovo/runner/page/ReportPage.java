package dev.abovo.runner.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.analysis.Advice;
import dev.abovo.runner.observe.Outcome;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.recovery.JobName;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The parts of the page that a plan has whether or not it has run. */
public final class ReportPage {
    private final Markup page = new Markup();
    private final Graph graph;
    private final @Nullable Outcome outcome;

    ReportPage(String name, Graph graph, @Nullable Outcome outcome) {
        this.graph = graph;
        this.outcome = outcome;
        String status = outcome == null ? "not run" : outcome.status().word();
        page.open("html", "lang", "en").open("head").empty("meta", "charset", "utf-8");
        page.empty(
                "meta",
                "http-equiv",
                "Content-Security-Policy",
                "content",
                "default-src 'none'; style-src 'unsafe-inline'");
        page.empty("meta", "name", "viewport", "content", "width=device-width, initial-scale=1");
        page.leaf("title", name + ": " + status).leaf("style", style()).close().open("body");
        page.open("h1")
                .text(name + " ")
                .leaf("span", status, "class", "status " + status)
                .close();
    }

    public static String ofPlan(String name, Graph graph, String explanation) {
        ReportPage report = new ReportPage(name, graph, null);
        report.drawing();
        report.page.leaf("h2", "Pipelines").leaf("pre", explanation, "class", "panel");
        return report.page.document();
    }

    private static String style() {
        try (InputStream css = requireNonNull(ReportPage.class.getResourceAsStream("page.css"))) {
            return new String(css.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The id of a node's row in the table of components. */
    static String anchor(Node node) {
        return "c" + JobName.digest(node.label());
    }

    Markup markup() {
        return page;
    }

    /** The graph, and the advice on it. */
    void drawing() {
        page.leaf("h2", "Graph");
        new Drawing(page, graph, outcome).write();
        List<String> advice = new ArrayList<>(Advice.on(graph));
        advice.addAll(graph.notes());
        if (advice.isEmpty()) return;
        page.leaf("h2", "Advice").open("ul", "class", "panel");
        for (String line : advice) page.leaf("li", line);
        page.close();
    }
}
