package dev.abovo.components.partition;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Origin;
import dev.abovo.mfs.Multifile;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Layout;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Where a partitioner deals to.
 *
 * @param separate whether they are flows, each in the layout of the input, and not the partitions of one flow
 */
record Targets(int count, boolean separate) {
    private static final int MAX_FLOWS = 1000;

    static Targets of(Definition definition) {
        Setting layout = definition.optional("layout");
        Setting count = definition.optional("count");
        if (layout != null && count != null) throw count.position().error("give layout or count, not both");
        if (count != null) return new Targets((int) count.number(1, MAX_FLOWS), true);
        int depth = layout != null ? depth(layout) : definition.nearbyDepth();
        if (depth == 0 && definition.depth() == 1)
            throw definition
                    .position()
                    .error(
                            "nothing here says how many partitions to make; set layout, such as layout: 4, or count for separate flows");
        return new Targets(depth == 0 ? definition.depth() : depth, false);
    }

    /** A number, or the path of a multifile system or multifile. */
    static int depth(Setting layout) {
        try {
            Multifile place = layout.text().strip().matches("[-+]?\\d+") ? null : Multifile.named(layout.text());
            if (place == null && !layout.text().strip().matches("[-+]?\\d+"))
                throw layout.position()
                        .error("expected a number of partitions or a multifile system, but '" + layout.text()
                                + "' is neither");
            return place != null ? place.depth() : (int) layout.number(1, Origin.MAX_PARTITIONS);
        } catch (JobFailure | InvalidPathException failure) {
            throw layout.position().error(String.valueOf(failure.getMessage()));
        }
    }

    List<String> ports() {
        return separate ? IntStream.range(0, count).mapToObj(i -> "out" + i).toList() : List.of("out");
    }

    /** Declares the ports, for an input that is dealt so. */
    void declare(Definition definition, Flow input, Layout.Dealing dealing, List<KeyField> key) {
        Flow output = separate ? input : input.withLayout(input.layout().dealt(count, dealing, key));
        if (separate && dealing != Layout.Dealing.BROADCAST)
            output = input.withLayout(input.layout().withoutBroadcast()).withBytes(input.bytes() / count);
        for (String port : ports()) definition.port(port, output);
    }
}
