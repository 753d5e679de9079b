package dev.abovo.runner;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Spelling;
import dev.abovo.memory.JobFailure;
import dev.abovo.mfs.Refusal;
import java.nio.file.InvalidPathException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the command, runs it, and turns its outcome into a message and an exit code. */
final class CommandLine {
    private static final int DONE = 0;
    private static final int FAILED = 1;
    private static final int WRONG = 2;
    private static final int REFUSED = 3;

    private final Console console;
    private final Map<String, Command> commands = new LinkedHashMap<>();

    CommandLine(Console console) {
        this.console = console;
        List<Command> onJobs = List.of(new RunCommand(), new StatusCommand(), new StopCommand(), new RollbackCommand());
        for (List<Command> family : List.of(
                onJobs,
                PlanCommands.all(),
                List.of(
                        new SizeCommand(),
                        new EvalCommand(),
                        new InitCommand(),
                        new DeployCommand(),
                        new SchemaCommand()),
                FileCommands.all(),
                MfsCommands.all(),
                IcffCommands.all(),
                QueueCommands.all(),
                DbCommands.all())) {
            for (Command command : family) commands.put(command.synopsis().name(), command);
        }
    }

    int run(List<String> words) {
        try {
            return dispatch(words);
        } catch (PlanError error) {
            return report(error.mistakes(), WRONG);
        } catch (InvalidPathException error) {
            return report(List.of("this is not a file name: " + error.getMessage()), WRONG);
        } catch (JobFailure failure) {
            List<String> lines = new ArrayList<>(List.of(String.valueOf(failure.getMessage())));
            for (Throwable also : failure.getSuppressed()) lines.add(String.valueOf(also.getMessage()));
            return report(lines, failure instanceof Refusal ? REFUSED : FAILED);
        } catch (RuntimeException | Error fault) {
            StackTraceElement[] trace = fault.getStackTrace();
            if (System.getenv("ABOVO_DEBUG") != null) fault.printStackTrace(console.err());
            return report(
                    List.of("internal error, please report it: " + fault
                            + (trace.length == 0 ? "" : " in " + trace[0])),
                    FAILED);
        }
    }

    private int report(List<String> messages, int code) {
        for (String message : messages) console.err().println("abovo: " + message.replace("\n", "\n       "));
        return code;
    }

    private int dispatch(List<String> words) {
        if (words.isEmpty()) {
            console.err().print(help());
            return WRONG;
        }
        List<String> family = commands.keySet().stream()
                .filter(each -> each.startsWith(words.getFirst() + " "))
                .toList();
        int length = family.isEmpty() ? 1 : Math.min(2, words.size());
        String name = String.join(" ", words.subList(0, length));
        Command command = commands.get(name);
        boolean wantsHelp = words.contains("--help") || words.contains("-h");
        if (name.equals("--version")) {
            console.out().println("abovo " + Main.class.getPackage().getImplementationVersion());
        } else if (name.equals("--man")) {
            console.out().print(new Manual(commands.values()).manPage());
        } else if (name.equals("--completion")) {
            console.out().print(new Manual(commands.values()).completion());
        } else if (command == null
                && (name.equals("help") || (wantsHelp && (words.size() == 1 || !family.isEmpty())))) {
            console.out().print(help());
        } else if (command == null) {
            throw new PlanError(Spelling.unknown("command", name, family.isEmpty() ? commands.keySet() : family));
        } else if (wantsHelp) {
            console.out().print(Manual.help(command));
        } else {
            command.run(new Arguments(command, words.subList(length, words.size())), console);
        }
        if (console.out().checkError()) throw new JobFailure("cannot write to standard output");
        return DONE;
    }

    private String help() {
        return new Manual(commands.values()).help();
    }
}
