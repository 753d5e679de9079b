package dev.abovo.runner;

import dev.abovo.components.Setting;
import dev.abovo.components.continuous.DurableQueue;
import dev.abovo.dml.source.SourceText;
import dev.abovo.memory.Disk;
import java.util.List;
import org.apache.commons.cli.Options;

/** The commands on durable queues. */
final class QueueCommands {
    private static final long DEFAULT_LIMIT = 1L << 30;

    private QueueCommands() {}

    static List<Command> all() {
        return List.of(new Create(), new Listing(), new Remove());
    }

    private static List<String> subscribers(List<String> operands) {
        return operands.stream()
                .skip(1)
                .map(name -> DurableQueue.subscriberName(Setting.of(SourceText.of("SUBSCRIBER", name))))
                .toList();
    }

    private static final class Create implements Command {
        @Override
        public Synopsis synopsis() {
            return new Synopsis(
                    "queue create", "QUEUE SUBSCRIBER...", "Makes a queue, or adds subscribers at the end of one.");
        }

        @Override
        public Options options() {
            return new Options()
                    .addOption(Arguments.option(
                            "limit", "SIZE", "the backlog that holds back a continuous publisher (default: 1g)"));
        }

        @Override
        public void run(Arguments arguments, Console console) {
            List<String> operands = arguments.operands(2, Integer.MAX_VALUE);
            String name = operands.getFirst();
            long limit = arguments.value(
                    "limit",
                    setting -> Math.max(1, setting.size(0)),
                    () -> DurableQueue.exists(name) ? DurableQueue.open(name).limit() : DEFAULT_LIMIT);
            DurableQueue.create(Disk.REAL, name, subscribers(operands), limit);
        }
    }

    private static final class Listing implements Command {
        @Override
        public Synopsis synopsis() {
            return new Synopsis("queue ls", "QUEUE...", "Shows how many records each subscriber has yet to consume.");
        }

        @Override
        public void run(Arguments arguments, Console console) {
            for (String name : arguments.operands(1, Integer.MAX_VALUE)) {
                DurableQueue queue = DurableQueue.open(name);
                console.out()
                        .println(name + ": " + Summary.grouped(queue.bytes()) + " of " + Summary.grouped(queue.limit())
                                + " bytes");
                for (String subscriber : queue.subscribers())
                    console.out()
                            .println("  " + subscriber + ": " + Summary.grouped(queue.waiting(subscriber))
                                    + " records waiting");
            }
        }
    }

    private static final class Remove implements Command {
        @Override
        public Synopsis synopsis() {
            return new Synopsis("queue rm", "QUEUE [SUBSCRIBER...]", "Removes a queue, or some of its subscribers.");
        }

        @Override
        public Options options() {
            return new Options().addOption(Arguments.flag("force", "drops records that have not been consumed"));
        }

        @Override
        public void run(Arguments arguments, Console console) {
            List<String> operands = arguments.operands(1, Integer.MAX_VALUE);
            DurableQueue.open(operands.getFirst()).remove(Disk.REAL, subscribers(operands), arguments.has("force"));
        }
    }
}
