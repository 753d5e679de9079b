package dev.abovo.runner;

import dev.abovo.compiler.Explanation;
import org.apache.commons.cli.Options;

final class ExplainCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("explain", "PLAN", "Shows a plan's pipelines, and the fields that each flow carries.");
    }

    @Override
    public Options options() {
        return PlanArguments.options();
    }

    @Override
    public void run(Arguments arguments, Console console) {
        console.out().print(Explanation.of(PlanArguments.graph(arguments), PlanArguments.jobOptions(arguments)));
    }
}
