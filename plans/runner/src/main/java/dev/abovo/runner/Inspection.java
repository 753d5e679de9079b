package dev.abovo.runner;

import static java.util.Objects.requireNonNull;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.dml.source.PlanError;
import dev.abovo.mfs.Multifile;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Node;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.cli.Options;

/** Reads the file that a command names, as an {@code input-file} would, into an operator of the command's own. */
final class Inspection {
    /** The keys of an input that say how its bytes are read. */
    private static final List<String> KEYS = List.of(
            "reject-threshold",
            "codec",
            "header",
            "delimiter",
            "quote",
            "decimal-mark",
            "charset",
            "record-path",
            "framing",
            "header-bytes",
            "trailer-bytes",
            "length-field",
            "length-extra",
            "occurs",
            "floats",
            "rdw-length",
            "rdw-order");

    private final Node source;

    Inspection(Arguments arguments, String command) {
        Map<String, String> settings = new LinkedHashMap<>(Map.of("type", "input-file", "path", path(arguments)));
        for (String key :
                Stream.concat(Stream.of("format", "as", "skip"), KEYS.stream()).toList()) {
            for (String value : arguments.values(key)) settings.put(key, value);
        }
        try {
            source = PlanCompiler.source(command, settings);
        } catch (PlanError error) {
            throw arguments.misuse(String.valueOf(error.getMessage())
                    .replace(command + ":1:1: " + command + ": 'format'", "--format"));
        }
    }

    static Options withKeys(Options options, List<String> keys) {
        for (String key : keys)
            options.addOption(Arguments.option(key, "VALUE", "as the key '" + key + "' of an input-file"));
        return options;
    }

    static Options options() {
        return withKeys(new Options(), KEYS)
                .addOption(
                        Arguments.option("format", "FORMAT", "the record format: a .dml file, a copybook, or DML text"))
                .addOption(Arguments.option("as", "KIND", "the kind of file, if its ending does not say"))
                .addOption(Arguments.option("skip", "N", "passes over the first N lines"))
                .addOption(
                        Arguments.option("partition", "N", "reads only this partition of a multifile, counted from 0"));
    }

    private static String path(Arguments arguments) {
        String name = arguments.operand();
        if (arguments.values("partition").isEmpty()) return name;
        Multifile file = Multifile.named(name);
        if (file == null) throw arguments.misuse("--partition is for multifiles, and " + name + " is not one");
        int partition = arguments.value("partition", setting -> (int) setting.number(0, file.depth() - 1L), () -> 0);
        file.verified();
        return file.partitions().get(partition).toString();
    }

    Flow flow() {
        return requireNonNull(source.ports().get("out"));
    }

    /** Returns the number of records. */
    long run(Arguments arguments, Blueprint consumer) {
        try (Job job =
                new Job(Graph.into(source, "inspection", consumer), PlanArguments.jobOptions(arguments), false)) {
            job.run();
            return job.component("inspection").meter().received();
        }
    }
}
