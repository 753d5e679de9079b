package dev.abovo.runner;

import dev.abovo.components.Setting;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.source.Spelling;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.MissingArgumentException;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.cli.UnrecognizedOptionException;

/** The parsed arguments of one command. */
final class Arguments {
    private final Command.Synopsis synopsis;
    private final org.apache.commons.cli.CommandLine line;

    /** A command without options takes its arguments as they are, so that an expression may start with a minus. */
    Arguments(Command command, List<String> words) {
        synopsis = command.synopsis();
        Options options = command.options();
        try {
            line = DefaultParser.builder()
                    .setAllowPartialMatching(false)
                    .setStripLeadingAndTrailingQuotes(false)
                    .get()
                    .parse(
                            options,
                            words.toArray(new String[0]),
                            options.getOptions().isEmpty());
        } catch (UnrecognizedOptionException e) {
            throw misuse(Spelling.unknown(
                    "option",
                    e.getOption(),
                    options.getOptions().stream()
                            .map(option -> "--" + option.getLongOpt())
                            .toList()));
        } catch (MissingArgumentException e) {
            throw misuse("--" + e.getOption().getLongOpt() + " needs a value");
        } catch (ParseException e) {
            throw misuse(String.valueOf(e.getMessage()));
        }
    }

    static Option option(String name, String value, String description) {
        return Option.builder()
                .longOpt(name)
                .hasArg()
                .argName(value)
                .desc(description)
                .get();
    }

    PlanError misuse(String message) {
        return new PlanError(message + " (see: abovo " + synopsis.name() + " --help)");
    }

    String operand() {
        List<String> operands = line.getArgList();
        if (operands.size() != 1)
            throw misuse(synopsis.name() + " takes one " + synopsis.operands() + ", but has " + operands.size());
        return operands.getFirst();
    }

    /** Between so many operands. */
    List<String> operands(int least, int most) {
        List<String> operands = line.getArgList();
        if (operands.size() < least || operands.size() > most)
            throw misuse(synopsis.name() + " takes " + synopsis.operands());
        return operands;
    }

    boolean has(String flag) {
        return line.hasOption(flag);
    }

    static Option flag(String name, String description) {
        return Option.builder().longOpt(name).desc(description).get();
    }

    List<String> values(String option) {
        String[] values = line.getOptionValues(option);
        return values == null ? List.of() : List.of(values);
    }

    /** The last value of an option, read as a plan's setting would be. */
    <T> T value(String option, Function<Setting, T> reader, Supplier<T> otherwise) {
        if (values(option).isEmpty()) return otherwise.get();
        Setting setting = Setting.of(SourceText.of("--" + option, values(option).getLast()));
        try {
            return reader.apply(setting);
        } catch (PlanError error) {
            throw misuse(String.valueOf(error.getMessage())
                    .replace(setting.position().toString(), "--" + option));
        }
    }
}
