package dev.abovo.runner;

import dev.abovo.compiler.Defined;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.runner.observe.FlowSample;
import dev.abovo.runner.observe.Observer;
import dev.abovo.runner.observe.Outcome;
import dev.abovo.runner.observe.Watch;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Node;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Samples the ports that {@code --watch} names, and prints the samples when the job ends. */
final class Watches implements Observer {
    private static final int MAX_RECORDS = 10_000;

    private final Arguments arguments;
    private final PrintStream err;
    private final List<Watch> watches;

    /** @param watches where to list what is watched, once the graph is known */
    Watches(Arguments arguments, PrintStream err, List<Watch> watches) {
        this.arguments = arguments;
        this.err = err;
        this.watches = watches;
    }

    @Override
    public Graph instrument(Graph graph) {
        int size = arguments.value("watch-records", setting -> (int) setting.number(1, MAX_RECORDS), () -> 10);
        Map<String, Node> nodes = new LinkedHashMap<>();
        for (Node node : graph.nodes()) nodes.put(node.label(), node);
        for (String given : arguments.values("watch")) {
            int dot = given.lastIndexOf('.');
            String label = dot < 0 ? given : given.substring(0, dot);
            Node node = nodes.get(label);
            if (node == null)
                throw arguments.misuse("--watch: " + Spelling.unknown("component", label, nodes.keySet()));
            nodes.put(label, tapped(node, dot < 0 ? "out" : given.substring(dot + 1), size));
        }
        return new Graph(List.copyOf(nodes.values()), graph.notes(), graph.name(), graph.rules());
    }

    private Node tapped(Node node, String port, int size) {
        Flow flow = node.ports().get(port);
        if (flow == null)
            throw arguments.misuse("--watch: on '" + node.label() + "', "
                    + Spelling.unknown("port", port, node.ports().keySet()));
        RecordType format = flow.format();
        int[] fields = IntStream.range(0, format.size())
                .filter(field -> !format.isLineEnd(field))
                .toArray();
        List<String> header = new ArrayList<>(flow.layout().isParallel() ? List.of("partition") : List.of());
        Demand demand = new Demand();
        for (int field : fields) {
            header.add(format.field(field).name());
            demand.add(field);
        }
        FlowSample sample = FlowSample.spread(size, record -> cells(flow, fields, record));
        watches.add(new Watch(node.label(), port, header, sample));
        return Defined.preceded(node, wiring -> wiring.port(port).tap(sample, demand));
    }

    private static List<String> cells(Flow flow, int[] fields, Batch record) {
        List<String> cells = new ArrayList<>();
        if (flow.layout().isParallel())
            cells.add(Integer.toString(Origin.partition(Mem.word(record.stored(Batch.ORIGIN), 0))));
        for (int field : fields)
            cells.add(RecordTable.cell(flow.format().field(field).type().kind(), record, field, 0));
        return cells;
    }

    @Override
    public void ended(Outcome outcome) {
        for (Watch watch : watches) {
            err.println("abovo: " + watch.title(outcome.job()));
            TextTable table = new TextTable(err, watch.header(), Set.of());
            watch.sample().rows().forEach(table::add);
            table.flush();
        }
    }
}
