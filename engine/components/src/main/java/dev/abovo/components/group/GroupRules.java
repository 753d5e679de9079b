package dev.abovo.components.group;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Key;
import dev.abovo.components.Selects;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.components.partition.Exchanges;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The checked settings of a rollup or scan.
 *
 * @param selects the conditions that a record must pass before it is grouped
 * @param keyChange if present, says where a group starts, in place of the key
 */
record GroupRules(
        Key key,
        boolean sorted,
        boolean checksOrder,
        List<Routine> selects,
        @Nullable Routine keyChange,
        Fold fold,
        @Nullable Routine outputSelect,
        DmlCompiler compiler,
        Threshold threshold) {
    static Component.Declaration declaration(String type) {
        return new Component.Declaration(
                type,
                Component.Inputs.ONE,
                Node.Role.HOLDS,
                "key",
                "transform",
                "format",
                "sorted-input",
                "check-sort",
                "per-partition",
                "select",
                "multiline",
                "reject-threshold");
    }

    /** Checks the settings, and declares the ports. {@code function} is {@code rollup} or {@code scan}. */
    static GroupRules plan(Definition definition, String function) {
        RecordType in = definition.input().format();
        return plan(
                definition,
                function,
                definition.flag("sorted-input", false),
                (program, out) ->
                        new Fold(definition.compiler().grouping(program, function, function.equals("scan"), in, out)));
    }

    /** As above, given how to compile a transform for an output format. */
    static GroupRules plan(
            Definition definition, String function, boolean sorted, BiFunction<Program, RecordType, Fold> folding) {
        Flow input = definition.input();
        RecordType in = input.format();
        RecordType out = definition.format();
        boolean scan = function.equals("scan");

        Threshold threshold = definition.rejects(definition.inputs());
        definition.port("out", input.reformatted(out));
        Program program = Definition.program(definition.required("transform"));
        DmlCompiler compiler = definition.compiler();
        Mistakes mistakes = new Mistakes();
        boolean byChange = program.functions().containsKey("key_change");
        Setting noKey = new Setting(definition.position(), null, List.of(), null);
        Key key = mistakes.checked(
                () -> byChange && definition.optional("key") == null ? Key.parse(noKey, in) : definition.key("key"));
        List<Routine> selects = new ArrayList<>();
        mistakes.check(() -> selects.addAll(Selects.plan(definition, program)));
        Routine keyChange = mistakes.checked(
                () -> compiler.function(program, "key_change", List.of(in, in), DmlCompiler.Wanted.TRUTH));
        Fold compiled = mistakes.checked(() -> folding.apply(program, out));
        Routine outputSelect = mistakes.checked(
                () -> compiler.function(program, "output_select", List.of(out), DmlCompiler.Wanted.TRUTH));
        mistakes.throwIfAny();
        Fold fold = requireNonNull(compiled);
        boolean tiesMatter = scan || byChange || !fold.isCommutative();
        if (sorted || tiesMatter) definition.dependsOnOrder("the " + function, tiesMatter);
        boolean checksOrder = definition.flag("check-sort", true);
        Key grouped = byChange
                ? Exchanges.apart(definition, requireNonNull(key))
                : Exchanges.meet(
                        definition, requireNonNull(key), Exchanges.Need.of(sorted, checksOrder, !selects.isEmpty()));
        Flow output = definition
                .input()
                .transformed(out, field -> fold.finish().copyOf(0, field))
                .withBytes(scan ? input.bytes() : input.bytes() / 8);
        if (!scan && grouped.isEmpty() && !byChange) {
            output = output.withOrder(Flow.Order.FIXED);
        } else if (!scan && !sorted && !byChange) {
            output = output.withOrder(Flow.Order.FREE);
        }
        definition.port("out", output);
        definition.rejects(definition.inputs());
        return new GroupRules(
                grouped, sorted || byChange, checksOrder, selects, keyChange, fold, outputSelect, compiler, threshold);
    }
}
