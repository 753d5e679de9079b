package dev.abovo.runner;

import dev.abovo.components.Setting;
import dev.abovo.dml.source.PlanError;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

final class DeployCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("deploy", "PLAN", "Writes a script that runs a plan with these options, from any folder.");
    }

    @Override
    public Options options() {
        return PlanArguments.options()
                .addOption(Arguments.option(
                        "script", "FILE", "where to write it (default: the plan's name with .sh, here)"));
    }

    /** One word of a shell line, whatever it holds. */
    static String quoted(String word) {
        return word.matches("[\\w/.,=:+@-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    @Override
    public void run(Arguments arguments, Console console) {
        Path plan = Path.of(arguments.operand());
        PlanArguments.jobOptions(arguments);
        try {
            PlanArguments.graph(arguments);
        } catch (PlanError error) {
            if (!error.mistakes().stream().allMatch(mistake -> mistake.contains("has no value; give it with -p")))
                throw error;
        }
        List<String> words = new ArrayList<>(launcher());
        words.addAll(List.of("run", plan.toAbsolutePath().normalize().toString()));
        for (Option option : PlanArguments.options().getOptions()) {
            for (String value : arguments.values(option.getLongOpt()))
                words.add("--" + option.getLongOpt() + "=" + value);
        }
        String jars = System.getenv("ABOVO_JARS");
        String text = """
                #!/bin/sh
                # Runs an Abovo job. Arguments, such as -p NAME=VALUE, are added to its own. After a failure, run it again.
                cd %s || exit 2
                %sexec %s "$@"
                """.formatted(
                        quoted(Path.of("").toAbsolutePath().toString()),
                        jars == null ? "" : "export ABOVO_JARS=" + quoted(jars) + "\n",
                        words.stream().map(DeployCommand::quoted).collect(Collectors.joining(" ")));
        Path script = Path.of(arguments.value(
                "script", Setting::text, () -> plan.getFileName().toString().replaceFirst("\\.ya?ml$", "") + ".sh"));
        try {
            Path folder = script.getParent();
            if (folder != null && !Files.isDirectory(folder)) Files.createDirectories(folder);
            Files.writeString(script, text, StandardOpenOption.CREATE_NEW);
            Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-x---"));
        } catch (IOException e) {
            throw new JobFailure("write " + script, e);
        }
        console.err().println("abovo: wrote " + script);
    }

    /** How this very process was started. */
    private static List<String> launcher() {
        String script = System.getenv("ABOVO_LAUNCHER");
        if (script != null) return List.of(Path.of(script).normalize().toString());
        return List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-jar",
                Path.of(System.getProperty("java.class.path")).toAbsolutePath().toString());
    }
}
