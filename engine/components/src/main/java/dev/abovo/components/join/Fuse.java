package dev.abovo.components.join;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.Predicates;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Makes a record from the first record of each input, then from the second of each, and so on. An input that has run
 * out gives NULL. As {@code match-sorted} it starts again at each key.
 */
public final class Fuse implements Component {
    private final boolean keyed;

    public Fuse(boolean keyed) {
        this.keyed = keyed;
    }

    @Override
    public Declaration declaration() {
        List<String> keys = new ArrayList<>(List.of("transform", "format", "select", "multiline", "reject-threshold"));
        if (keyed) keys.addAll(List.of("key", "override-key", "null-keys-match", "per-partition"));
        return new Declaration(keyed ? "match-sorted" : "fuse", Inputs.SEVERAL, Node.Role.HOLDS, keys);
    }

    @Override
    public Blueprint plan(Definition definition) {
        String type = declaration().type();
        PerInput.requireSeveral(definition, type);
        RecordType format = definition.format();
        Pairing pairing = Pairing.plan(definition, keyed, definition.flag("null-keys-match", false));
        definition.port("out", pairing.flow(definition, format));
        Transform transform = Join.transform(
                definition,
                type.replace('-', '_'),
                Collections.nCopies(definition.inputs().size(), false),
                format);
        Routine select = select(definition);
        PerInput.requireOneStatefulRule(definition, type);
        return wiring -> new Pairer(wiring, pairing, new Fusing(wiring.port("out"), transform, select));
    }

    /** The transform's function {@code select}, which chooses among the pairs; null if it has none. */
    private static @Nullable Routine select(Definition definition) {
        Setting transform = definition.optional("transform");
        if (transform == null) return null;
        List<RecordType> formats =
                definition.inputs().stream().map(Flow::format).toList();
        return Predicates.ofOptionalRecords(definition.compiler(), Definition.program(transform), "select", formats);
    }

    private record Fusing(
            Port out, Transform transform, @Nullable Routine select) implements Pairer.Sink {
        @Override
        public Demand demand(int input) {
            Demand demand = transform.demand(input, out.demand());
            return select == null ? demand : demand.add(select.demand(input));
        }

        @Override
        public void accept(Worker worker, Rejects rejects, List<Batch> batches, long[] presence) {
            Subset pairs = Subset.all(batches.getFirst());
            if (select != null) {
                long chosen =
                        rejects.run(select, pairs, batches, presence, null).outputs()[0];
                pairs = rejects.survivors(pairs.where(chosen, Operators.TRUE));
            }
            List<Batch> inputs = batches.stream().map(pairs::pick).toList();
            Subset records = rejects.transform(
                    transform,
                    out.codec(),
                    pairs,
                    inputs,
                    Arrays.stream(presence).map(pairs::pick).toArray());
            rejects.judgeAgain();
            out.push(worker, rejects.survivors(records).batch());
            rejects.finish();
        }
    }
}
