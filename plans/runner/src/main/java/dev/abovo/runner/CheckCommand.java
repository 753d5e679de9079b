package dev.abovo.runner;

import dev.abovo.compiler.Defined;
import dev.abovo.runtime.Graph;
import java.util.stream.Stream;
import org.apache.commons.cli.Options;

final class CheckCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("check", "PLAN", "Checks a plan without reading its data.");
    }

    @Override
    public Options options() {
        return PlanArguments.options();
    }

    @Override
    public void run(Arguments arguments, Console console) {
        PlanArguments.jobOptions(arguments);
        Graph graph = PlanArguments.graph(arguments);
        for (String note : graph.notes()) console.err().println("abovo: note: " + note);
        // The planner's own nodes, such as checkpoints, have no definition or share a component's.
        long components = graph.nodes().stream()
                .flatMap(node -> Stream.ofNullable(Defined.of(node)))
                .map(defined -> defined.definition().label())
                .distinct()
                .count();
        console.err().println("abovo: " + arguments.operand() + " is a valid plan of " + components + " components");
    }
}
