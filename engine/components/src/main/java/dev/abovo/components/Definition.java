package dev.abovo.components;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Flow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One use of a component in a plan: the settings and inputs that it is given, and the ports that it declares. */
public final class Definition {
    private final String label;
    private final Position position;
    private final Map<String, Setting> settings;
    private final List<Flow> inputs;
    private final DmlCompiler compiler;
    private final Map<String, Flow> ports = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private int lastInput = -1;

    public Definition(
            String label,
            Position position,
            Map<String, Setting> settings,
            List<Flow> inputs,
            boolean truncatesStrings) {
        this.label = label;
        this.position = position;
        this.settings = settings;
        this.inputs = inputs;
        compiler = new DmlCompiler(truncatesStrings);
    }

    public Position position() {
        return position;
    }

    public List<Flow> inputs() {
        return inputs;
    }

    public Flow input() {
        return inputs.getFirst();
    }

    public DmlCompiler compiler() {
        return compiler;
    }

    public @Nullable Setting optional(String key) {
        Setting setting = settings.get(key);
        return setting == null || setting.isEmpty() ? null : setting;
    }

    public Setting required(String key) {
        Setting setting = optional(key);
        if (setting == null) throw position.error("'" + key + "' is missing");
        return setting;
    }

    public boolean flag(String key, boolean otherwise) {
        Setting setting = optional(key);
        return setting == null ? otherwise : setting.flag();
    }

    public long number(String key, long least, long otherwise) {
        Setting setting = optional(key);
        return setting == null ? otherwise : setting.number(least, Long.MAX_VALUE);
    }

    /** The first choice is the default. */
    public String choice(String key, String... choices) {
        Setting setting = optional(key);
        return setting == null ? choices[0] : setting.choice(key, List.of(choices));
    }

    /** The format of what the component produces. */
    public RecordType format() {
        return format(inputs.isEmpty() ? required("format") : optional("format"));
    }

    /** The format in a setting or, without one, the first input's. */
    public RecordType format(@Nullable Setting setting) {
        RecordType format = setting == null
                ? input().format()
                : Program.parse(setting.dmlOrFile(".dml")).format();
        return flag("multiline", false) ? format.multiline() : format;
    }

    public static Program program(Setting transform) {
        return Program.parse(transform.dmlOrFile(".xfr"));
    }

    /** The expression in a setting, on the fields of an input; null if there is no such setting. */
    public @Nullable Routine expression(@Nullable Setting setting, int input, DmlCompiler.Wanted wanted) {
        if (setting == null || setting.isEmpty()) return null;
        return compiler.expression(
                Program.parseExpression(setting.dml()), inputs.get(input).format(), wanted);
    }

    public @Nullable Routine select() {
        return expression(optional("select"), 0, DmlCompiler.Wanted.TRUTH);
    }

    public Key key(String name) {
        return Key.parse(required(name), input().format());
    }

    public void port(String name, Flow flow) {
        ports.put(name, flow);
    }

    /** Declares the {@code error} port, and a {@code reject} port for each flow; returns the threshold. */
    public Threshold rejects(List<Flow> rejected) {
        for (int i = 0; i < rejected.size(); i++)
            port(rejected.size() == 1 ? "reject" : "reject" + i, rejected.get(i).asDiagnostic());
        port(
                "error",
                Flow.ofDiagnostics(
                        RecordType.ofLines("message"), rejected.getFirst().order()));
        return Threshold.parse(optional("reject-threshold"));
    }

    /** Notes for {@code check} that the result depends on the order of the input, unless that is fixed. */
    public void dependsOnOrder(String what) {
        dependsOnOrder(what, true);
    }

    /** As above; unless {@code tiesMatter}, it is enough that the input is sorted. */
    public void dependsOnOrder(String what, boolean tiesMatter) {
        for (Flow input : inputs) {
            if (!notes.isEmpty() || input.order() == Flow.Order.FIXED || (input.ordered() && !tiesMatter)) continue;
            String why = input.ordered()
                    ? "in which records with equal sort keys may come in any order; make that key unique"
                    : "which is not fixed; sort it first";
            notes.add(position + ": " + label + ": " + what + " depends on the order of its input, " + why);
        }
    }

    /** Asks for the other inputs to be run before this one, where the graph allows. */
    public void runLast(int input) {
        lastInput = input;
    }

    public int lastInput() {
        return lastInput;
    }

    public Map<String, Flow> ports() {
        return ports;
    }

    public List<String> notes() {
        return notes;
    }
}
