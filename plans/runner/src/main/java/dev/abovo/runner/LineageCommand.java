package dev.abovo.runner;

import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.compiler.PlanFolder;
import dev.abovo.compiler.analysis.Dataset;
import dev.abovo.compiler.lineage.Impact;
import dev.abovo.compiler.lineage.Lineage;
import dev.abovo.compiler.lineage.RuleTexts;
import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.source.PlanError;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.cli.Options;

final class LineageCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis(
                "lineage", "PLAN", "Traces each output field to its source fields and rules, or the reverse.");
    }

    @Override
    public Options options() {
        return PlanArguments.ofJob()
                .addOption(Arguments.option(
                        "affected-by",
                        "[WHERE.]FIELD",
                        "lists what a source field affects; PLAN may then be a sandbox's folder"));
    }

    @Override
    public void run(Arguments arguments, Console console) {
        boolean isFolder = Files.isDirectory(Path.of(arguments.operand()));
        if (arguments.has("affected-by")) {
            reverse(arguments, isFolder, console.out());
        } else if (isFolder) {
            throw arguments.misuse("for a folder, name a field with --affected-by");
        } else {
            RuleTexts rules = new RuleTexts();
            for (Lineage.Target target : Lineage.of(PlanArguments.graph(arguments)))
                print(target, rules, console.out());
        }
    }

    private static String names(List<Dataset> datasets) {
        return datasets.isEmpty()
                ? ""
                : datasets.stream().map(Dataset::toString).collect(Collectors.joining(", ", " (", ")"));
    }

    private static void print(Lineage.Target target, RuleTexts rules, PrintStream out) {
        out.println(target.node().label() + names(target.datasets()));
        target.fields().forEach((field, trace) -> {
            String sources = trace.roots().stream()
                    .filter(root -> !root.field().equals(Lineage.RECORDS))
                    .map(Lineage.Root::toString)
                    .sorted()
                    .collect(Collectors.joining(", "));
            if (field.equals(Lineage.RECORDS)) {
                if (!sources.isEmpty()) out.println("  records chosen, grouped or ordered by " + sources);
                return;
            }
            out.println("  " + field + " <- " + (sources.isEmpty() ? "no source field" : sources));
            for (Lineage.Step step : trace.steps())
                out.println("      " + step.label() + ", " + step.position().file() + ":"
                        + step.position().line() + ": " + rules.of(step));
        });
    }

    /** Plans that cannot be checked make the answer incomplete, which the exit code then says. */
    private static void reverse(Arguments arguments, boolean isFolder, PrintStream out) {
        Impact impact = new Impact();
        Mistakes mistakes = new Mistakes();
        Invocation given = PlanArguments.invocation(arguments);
        if (isFolder) {
            if (!given.psets().isEmpty())
                throw arguments.misuse("a pset is for one plan; for a folder, give values with -p");
            addFolder(impact, given, mistakes);
        } else {
            impact.add(given.plan(), PlanCompiler.compile(given));
        }
        mistakes.check(() -> print(impact.of(arguments.values("affected-by").getLast()), out));
        mistakes.throwIfAny();
    }

    private static void addFolder(Impact impact, Invocation given, Mistakes mistakes) {
        PlanFolder folder = new PlanFolder(given.plan());
        for (Path file : folder.files()) {
            try {
                Invocation plan = folder.plan(file, given.arguments());
                if (plan != null) impact.add(file, PlanCompiler.compile(plan));
            } catch (PlanError error) {
                mistakes.add(new PlanError(
                        file + " is left out of the answer: " + error.mistakes().getFirst()));
            }
        }
    }

    private static void print(List<Impact.Effect> effects, PrintStream out) {
        if (effects.isEmpty()) out.println("it affects no output");
        for (Impact.Effect effect : effects) {
            Lineage.Root root = effect.through();
            out.println(effect.plan() + ": " + spelt(root.label(), root.field()) + names(root.datasets()) + " -> "
                    + spelt(effect.target().node().label(), effect.field())
                    + names(effect.target().datasets()));
        }
    }

    private static String spelt(String label, String field) {
        return field.equals(Lineage.RECORDS) ? "the records of " + label : label + "." + field;
    }
}
