package dev.abovo.runner;

import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.cli.Option;

/** The help texts, the man page and the shell completion, all made from the commands themselves. */
record Manual(Collection<Command> commands) {
    private static final String EXIT_CODES =
            "0 done, 1 the job failed, 2 the plan or command is wrong, 3 refused, 128+n signal n";

    private static String usage(Command command) {
        return (command.synopsis().name() + " " + command.synopsis().operands()).strip();
    }

    private static String spelling(Option option) {
        return (option.getOpt() == null ? "" : "-" + option.getOpt() + ", ") + "--" + option.getLongOpt()
                + (option.hasArg() ? " " + option.getArgName() : "");
    }

    String help() {
        StringBuilder text = new StringBuilder("Usage: abovo COMMAND [OPTIONS]\n\n");
        for (Command command : commands)
            text.append(
                    "  %-26s %s%n".formatted(usage(command), command.synopsis().summary()));
        return text
                + "\nEach command has --help. --version prints the version, --man a man page, and --completion completion for bash.\nExit codes: "
                + EXIT_CODES + ".\n";
    }

    static String help(Command command) {
        StringBuilder text = new StringBuilder(
                "Usage: abovo " + usage(command) + "\n\n" + command.synopsis().summary() + "\n\n");
        for (Option option : command.options().getOptions())
            text.append("  %-28s %s%n".formatted(spelling(option), option.getDescription()));
        return text.toString();
    }

    String manPage() {
        StringBuilder text = new StringBuilder("""
                .TH ABOVO 1
                .SH NAME
                abovo \\- run batch jobs on large files
                .SH SYNOPSIS
                .B abovo
                .I COMMAND
                .RI [ OPTIONS ]
                .SH COMMANDS
                """);
        for (Command command : commands) {
            text.append(".SS " + roff(usage(command)) + "\n"
                    + roff(command.synopsis().summary()) + "\n");
            for (Option option : command.options().getOptions())
                text.append(".TP\n.B " + roff(spelling(option)) + "\n" + roff(option.getDescription()) + "\n");
        }
        return text + ".SH EXIT STATUS\n" + EXIT_CODES + ".\n";
    }

    private static String roff(String text) {
        return "\\&" + text.replace("\\", "\\e").replace("-", "\\-").replace("\"", "\\(dq");
    }

    /** Commands and options are completed from lists, and anything else as a file. */
    String completion() {
        Map<String, Set<String>> next = new TreeMap<>();
        for (Command command : commands) {
            String before = "";
            for (String word : command.synopsis().name().split(" ", -1)) {
                next.computeIfAbsent(before, _ -> new TreeSet<>()).add(word);
                before += word + " ";
            }
        }
        StringBuilder text = new StringBuilder(
                "_abovo() {\n  local word=${COMP_WORDS[COMP_CWORD]} choices=\n  case \"${COMP_WORDS[*]:1:COMP_CWORD-1} $word\" in\n");
        next.forEach((before, words) -> text.append("    \"" + (before.isEmpty() ? " " : before) + "$word\") choices='"
                + String.join(" ", words) + "' ;;\n"));
        for (Command command : commands) {
            String options = command.options().getOptions().stream()
                    .map(option -> " --" + option.getLongOpt())
                    .collect(Collectors.joining());
            text.append("    '" + command.synopsis().name() + " '*) [[ $word == -* ]] && choices='--help" + options
                    + "' ;;\n");
        }
        return text
                + "  esac\n  COMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n}\ncomplete -o default -F _abovo abovo\n";
    }
}
