package dev.abovo.components;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.dataset.Mainframe;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Lookup;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Wiring;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One use of a component in a plan: the settings and inputs that it is given, and the ports that it declares. */
public final class Definition {
    /** What a component may ask of the plan around it. */
    public interface Surroundings {
        boolean truncatesStrings();

        int phase();

        /** The value of a parameter. Throws {@link PlanError} if there is none of that name. */
        String parameter(String name, Position from);

        /** What the component with this label offers to rules. It then finishes before this one. */
        Lookup lookup(String label, Position position);

        /** Notes something besides its settings and DML that decides what the component does. */
        void uses(String what, String text);

        /** Makes the port that a setting names one more input, and returns its flow. */
        Flow connect(Setting port);

        /** The depth that the components and files after this one call for; zero if none does. */
        int nearbyDepth();

        /** The absolute paths that the output files of earlier phases have, whether or not they exist yet. */
        List<Path> earlierOutputs();
    }

    /** When a component runs, among the stages that checkpoints divide a job into. */
    public enum Timing {
        IN_ITS_PHASE,
        /** It ends a stage: it keeps its records in a checkpoint of its own, and what it feeds reads them from there. */
        BEFORE_A_CHECKPOINT,
        /** Once in each stage that feeds it, on that stage's flows. */
        WITH_EACH_PRODUCER,
        /** Afresh in each stage that needs it, so that it holds nothing across a checkpoint. */
        WITH_EACH_USER
    }

    /** A component that the planner puts before one of the inputs. */
    public record Step(int input, String type, Definition definition, Blueprint blueprint) {}

    private final String label;
    private final Position position;
    private final Map<String, Setting> settings;
    private final List<Flow> inputs;
    private final Surroundings surroundings;
    private final DmlCompiler compiler;
    private final Map<String, Flow> ports = new LinkedHashMap<>();
    private final List<String> notes = new ArrayList<>();
    private final List<String> remarks = new ArrayList<>();
    private final List<Step> steps = new ArrayList<>();
    private int lastInput = -1;
    private boolean holds;
    private boolean mindsOrder;
    private @Nullable Lookup offered;
    private Timing timing = Timing.IN_ITS_PHASE;

    public Definition(
            String label,
            Position position,
            Map<String, Setting> settings,
            List<Flow> inputs,
            Surroundings surroundings) {
        this.label = label;
        this.position = position;
        this.settings = settings;
        this.inputs = new ArrayList<>(inputs);
        this.surroundings = surroundings;
        compiler = new DmlCompiler(surroundings.truncatesStrings());
        compiler.runsIn(depth(), depth());
        compiler.findsLookupsIn(surroundings::lookup);
        port(Wiring.LOG, Flow.ofDiagnostics(Wiring.LOG_FORMAT, Flow.Order.FIXED));
    }

    /** The partitions of its deepest input. */
    public int depth() {
        int depth = 1;
        for (Flow input : inputs) depth = Math.max(depth, input.depth());
        return depth;
    }

    public String label() {
        return label;
    }

    /** In any phase but the first, its files may yet be written by an earlier one. */
    public int phase() {
        return surroundings.phase();
    }

    /** Makes a checkpoint after it stale if this text, such as the names that a glob matches, changes. */
    public void uses(String what, String text) {
        surroundings.uses(what, text);
    }

    public void runs(Timing when) {
        timing = when;
    }

    public Timing timing() {
        return timing;
    }

    public int nearbyDepth() {
        return surroundings.nearbyDepth();
    }

    public List<Path> earlierOutputs() {
        return surroundings.earlierOutputs();
    }

    /** Adds the port that a setting names as the next input. */
    public Flow connect(Setting port) {
        inputs.add(surroundings.connect(port));
        return inputs.getLast();
    }

    /** Has an input pass through another component first. Call it before declaring ports from that input. */
    public void insertBefore(int input, String type, Function<Definition, Blueprint> planner) {
        Definition step = new Definition(label, position, Map.of(), List.of(inputs.get(input)), surroundings);
        steps.add(new Step(input, type, step, planner.apply(step)));
        inputs.set(input, requireNonNull(step.ports.get("out")));
    }

    /** Feeds a component that has no input from a source with the same settings, and returns its flow. */
    public Flow insertSource(String type, Function<Definition, Blueprint> planner) {
        Definition step = new Definition(label, position, settings, List.of(), surroundings);
        steps.add(new Step(0, type, step, planner.apply(step)));
        inputs.add(requireNonNull(step.ports.get("out")));
        return input();
    }

    /** Lets rules search this component's records, under its label. */
    public void offer(Lookup lookup) {
        offered = lookup;
        timing = Timing.WITH_EACH_USER;
    }

    public @Nullable Lookup offered() {
        return offered;
    }

    public String parameter(String name, Position from) {
        return surroundings.parameter(name, from);
    }

    public List<Step> steps() {
        return steps;
    }

    /** Gives this use a share of max-core, though the component does not always need one. */
    public void holdRecords() {
        holds = true;
    }

    public boolean holdsRecords() {
        return holds;
    }

    /** Tells {@code explain} what the planner did or left out. */
    public void remark(String remark) {
        remarks.add(remark);
    }

    public List<String> remarks() {
        return remarks;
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

    /** As {@link #optional}, for a setting in which blanks mean something. */
    public @Nullable Setting given(String key) {
        return settings.get(key);
    }

    /** Gives it a setting that follows from its others, for the code that it shares with another component. */
    public void imply(String key, String value, Position from) {
        settings.put(key, Setting.of(new SourceText(value, from, 0, SourceText.NO_INCLUDES)));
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
        if (setting != null && Mainframe.isCopybook(setting)) return Mainframe.format(this, setting);
        RecordType format = setting == null ? input().format() : parseFormat(setting);
        return flag("multiline", false) ? format.multiline() : format;
    }

    public static RecordType parseFormat(Setting setting) {
        return Program.parse(setting.dmlOrFile(".dml")).format();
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
                        RecordType.ofLines("message"),
                        rejected.getFirst().layout().isParallel()
                                ? Flow.Order.GATHERED
                                : rejected.getFirst().order()));
        return Threshold.parse(optional("reject-threshold"));
    }

    /** Notes for {@code check} that the result depends on the order of the input, unless that is fixed. */
    public void dependsOnOrder(String what) {
        dependsOnOrder(what, true);
    }

    /** As above; unless {@code tiesMatter}, it is enough that the input is sorted. */
    public void dependsOnOrder(String what, boolean tiesMatter) {
        mindsOrder = true;
        for (Flow input : inputs) {
            if (!notes.isEmpty() || input.order() == Flow.Order.FIXED || (input.ordered() && !tiesMatter)) continue;
            String why = input.ordered()
                    ? "in which records with equal sort keys may come in any order; make that key unique"
                    : "which is not fixed; sort it first";
            notes.add(position + ": " + label + ": " + what + " depends on the order of its input, " + why);
        }
    }

    /** Whether it has said that it {@link #dependsOnOrder}. */
    public boolean mindsOrder() {
        return mindsOrder;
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
