package dev.abovo.dml.compile;

import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.DateFunctions;
import dev.abovo.dml.value.DecimalFunctions;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Text;
import java.util.HexFormat;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells code that depends on its row alone, and always ends, from all other. Such code can be run early, or in vain. */
final class PureCode {
    private static final int MAX_NODES = 500;
    private static final Set<Class<?>> OWNERS = Set.of(
            Decimals.class,
            Reals.class,
            Operators.class,
            StringFunctions.class,
            DecimalFunctions.class,
            DateFunctions.class,
            Codec.class);
    private static final Set<String> IMPURE = Set.of("random", "today", "now", "utcNow");
    private static final Set<String> KERNEL = Set.of("load", "loadValid", "failedKey");

    private final Map<Object, Integer> receivers;
    private final IdentityHashMap<Object, Integer> variables = new IdentityHashMap<>();
    private final StringBuilder text = new StringBuilder();
    private int nodes;

    private PureCode(Map<Object, Integer> receivers) {
        this.receivers = receivers;
    }

    /** A text that is the same only for equal code, given the same numbering of objects; null unless the code is pure. */
    static @Nullable String describe(List<Ir> code, IdentityHashMap<Object, Integer> receivers) {
        PureCode walk = new PureCode(receivers);
        return code.stream().allMatch(walk::visit) ? walk.text.toString() : null;
    }

    private boolean visit(Ir node) {
        if (++nodes > MAX_NODES || node.op == Ir.Op.LOOP || node.op == Ir.Op.REENTRANT) return false;
        text.append(node.op).append('(');
        for (Ir part : node.parts) {
            if (!visit(part)) return false;
        }
        Object name = switch (node.payload) {
            case null -> node.number;
            case PinnedText constant -> HexFormat.of().formatHex(Text.bytes(constant.text()));
            case Slot slot -> slot.identity();
            case Ir.Method method ->
                isPure(method)
                        ? method.owner().getName()
                                + method.name()
                                + receivers.computeIfAbsent(method.receiver(), _ -> receivers.size())
                        : null;
            default ->
                node.op == Ir.Op.SET
                        ? variables.computeIfAbsent(node.payload, _ -> variables.size())
                        : variables.get(node.payload);
        };
        text.append(node.payload instanceof PinnedText ? "x" : "").append(name).append(')');
        return name != null;
    }

    private static boolean isPure(Ir.Method method) {
        return method.owner() == Kernel.class
                ? KERNEL.contains(method.name())
                : OWNERS.contains(method.owner()) && !IMPURE.contains(method.name());
    }
}
