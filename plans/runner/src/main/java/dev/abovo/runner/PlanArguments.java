package dev.abovo.runner;

import dev.abovo.compiler.Invocation;
import dev.abovo.compiler.PlanCompiler;
import dev.abovo.compiler.Sources;
import dev.abovo.components.Setting;
import dev.abovo.memory.Disk;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.JobOptions;
import dev.abovo.runtime.recovery.JobFolder;
import dev.abovo.runtime.recovery.JobName;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** The arguments that the commands on plans share. */
final class PlanArguments {
    private static final int MAX_THREADS = 4096;

    private PlanArguments() {}

    /** Those that say which job is meant. */
    static Options ofJob() {
        return new Options()
                .addOption(Option.builder("p")
                        .longOpt("parameter")
                        .hasArg()
                        .argName("NAME=VALUE")
                        .desc("gives a parameter its value")
                        .get())
                .addOption(Arguments.option(
                        "pset", "FILE.yaml", "takes values from the file's 'parameters'; -p beats them"))
                .addOption(Arguments.option(
                        "work-dir", "DIR", "where jobs spill and keep their checkpoints (default: .abovo)"));
    }

    static Options options() {
        return ofJob().addOption(Arguments.option(
                        "max-core", "SIZE", "the job's memory, such as 2g (default: half of what is free)"))
                .addOption(Arguments.option("threads", "N", "the number of workers (default: one per CPU)"));
    }

    static Graph graph(Arguments arguments) {
        return PlanCompiler.compile(invocation(arguments));
    }

    static Invocation invocation(Arguments arguments) {
        List<Path> psets = new ArrayList<>();
        for (String pset : arguments.values("pset")) psets.add(Path.of(pset));
        return new Invocation(Path.of(arguments.operand()), parameters(arguments), psets, Sources.live());
    }

    static Path workFolder(Arguments arguments) {
        return Path.of(arguments.value("work-dir", Setting::text, () -> JobOptions.WORK_FOLDER));
    }

    /** The folder of the job that the operand names, by its plan or by the id that {@code status} shows. */
    static JobFolder jobFolder(Arguments arguments) {
        String operand = arguments.operand();
        String id = operand.matches(JobName.PREFIX + "\\p{XDigit}{16}")
                ? operand
                : PlanCompiler.jobName(invocation(arguments)).id();
        return new JobFolder(workFolder(arguments).resolve(id));
    }

    private static Map<String, String> parameters(Arguments arguments) {
        Map<String, String> parameters = new LinkedHashMap<>();
        for (String given : arguments.values("parameter")) {
            int equals = given.indexOf('=');
            if (equals < 1) throw arguments.misuse("-p takes NAME=VALUE");
            parameters.put(given.substring(0, equals), given.substring(equals + 1));
        }
        return parameters;
    }

    static JobOptions jobOptions(Arguments arguments) {
        return new JobOptions(
                arguments.value(
                        "max-core", setting -> setting.size(JobOptions.MIN_MAX_CORE), JobOptions::defaultMaxCore),
                arguments.value(
                        "threads",
                        setting -> (int) setting.number(1, MAX_THREADS),
                        Runtime.getRuntime()::availableProcessors),
                workFolder(arguments),
                Disk.REAL,
                JobOptions.Tuning.DEFAULT);
    }
}
