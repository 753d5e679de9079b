package dev.abovo.runner;

import dev.abovo.compiler.Explanation;
import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.compiler.analysis.Advice;
import dev.abovo.runner.observe.WholeFile;
import dev.abovo.runner.page.ReportPage;
import dev.abovo.runtime.Graph;
import org.apache.commons.cli.Options;

final class ExplainCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis(
                "explain", "PLAN", "Shows a plan's pipelines and the fields on each flow, and gives advice.");
    }

    @Override
    public Options options() {
        return PlanArguments.options().addOption(Arguments.option("report", "FILE.html", "also draws the graph there"));
    }

    @Override
    public void run(Arguments arguments, Console console) {
        Invocation invocation = PlanArguments.invocation(arguments);
        Graph graph = PlanCompiler.compile(invocation);
        ReportPaths.check(arguments, invocation, graph);
        String explanation = Explanation.of(graph, PlanArguments.jobOptions(arguments));
        console.out().print(explanation);
        for (String line : Advice.on(graph)) console.out().println("advice: " + line);
        if (!arguments.has("report")) return;
        try (WholeFile file = new WholeFile(arguments.values("report").getLast())) {
            file.publish(ReportPage.ofPlan(Observers.nameOf(arguments.operand()), graph, explanation));
        }
    }
}
