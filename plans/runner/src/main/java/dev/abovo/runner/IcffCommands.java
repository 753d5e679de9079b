package dev.abovo.runner;

import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.components.lookup.ConsolidationJob;
import dev.abovo.components.lookup.IcffFormat;
import dev.abovo.dml.source.SourceText;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.RecordCodec;
import dev.abovo.icff.BlockCache;
import dev.abovo.icff.Consolidation;
import dev.abovo.icff.Generation;
import dev.abovo.icff.Icff;
import dev.abovo.icff.IcffCursor;
import dev.abovo.icff.Searcher;
import dev.abovo.icff.Vintage;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Graph;
import dev.abovo.runtime.Job;
import java.io.PrintStream;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.ToLongFunction;
import org.apache.commons.cli.Options;

/** The commands on indexed compressed flat files. */
final class IcffCommands {
    private static final int BATCH_ROWS = 1024;

    private IcffCommands() {}

    static List<Command> all() {
        return List.of(new Info(), new Get(), new Consolidate(), new Verify());
    }

    private static final class Info implements Command {
        @Override
        public Synopsis synopsis() {
            return new Synopsis("icff info", "FILE", "Prints the format, keys and generations of an ICFF.");
        }

        @Override
        public void run(Arguments arguments, Console console) {
            try (Icff file = Icff.open(arguments.operand())) {
                PrintStream out = console.out();
                List<String> keys = file.schema().keys();
                out.println("format: " + file.schema().format());
                out.println("key: " + keys.getFirst());
                for (String key : keys.subList(1, keys.size())) out.println("secondary key: " + key);
                if (file.depth() > 1) out.println("partitions: " + file.depth());
                int count = file.generations().size() / file.depth();
                out.println("generations: " + count + "\nrecords: " + file.records() + "\n");
                TextTable table = new TextTable(
                        out,
                        List.of("generation", "written", "records", "blocks", "bytes", "index bytes"),
                        Set.of(0, 2, 3, 4, 5));
                for (int number = 1; number <= count; number++)
                    table.add(row(
                            number,
                            file.generations()
                                    .subList((count - number) * file.depth(), (count - number + 1) * file.depth())));
                table.flush();
            }
        }

        private static List<String> row(int number, List<Generation> partitions) {
            Vintage vintage = partitions.getFirst().vintage();
            List<String> cells = new ArrayList<>(List.of(
                    Integer.toString(number),
                    show(vintage.first())
                            + (vintage.first().equals(vintage.last()) ? "" : " to " + show(vintage.last()))));
            for (ToLongFunction<Generation> figure : List.<ToLongFunction<Generation>>of(
                    Generation::records, Generation::blocks, Generation::bytes, Generation::indexBytes))
                cells.add(Long.toString(partitions.stream().mapToLong(figure).sum()));
            return cells;
        }

        private static String show(Instant time) {
            return DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss").format(time.atZone(ZoneId.systemDefault()));
        }
    }

    private static final class Get implements Command {
        @Override
        public Synopsis synopsis() {
            return new Synopsis(
                    "icff get", "FILE KEY...", "Prints the records with a key, the newest generation's first.");
        }

        @Override
        public Options options() {
            return new Options().addOption(Arguments.option("key", "FIELDS", "searches by this secondary key"));
        }

        @Override
        public void run(Arguments arguments, Console console) {
            List<String> words = arguments.operands(2, Integer.MAX_VALUE);
            try (Icff file = Icff.open(words.getFirst());
                    Ledger ledger = new Ledger(0);
                    Grant grant = ledger.grant(0)) {
                IcffFormat stored = IcffFormat.of(words.getFirst(), file.schema());
                Key key =
                        arguments.value("key", setting -> Key.parse(setting, stored.format()), stored.keys()::getFirst);
                if (stored.numberOf(key) < 0)
                    throw arguments.misuse(words.getFirst() + " has no index on " + key + ", only on " + stored.keys());
                int parts = key.fields().size();
                if (parts == 0 || (words.size() - 1) % parts != 0)
                    throw arguments.misuse("each key takes a value for each field of " + key);
                Searcher searcher = new Searcher(file, stored.numberOf(key), new BlockCache(grant));
                Scratch memory = new Scratch(grant);
                for (int from = 1; from < words.size(); from += parts, memory.reset()) {
                    List<Setting> values = words.subList(from, from + parts).stream()
                            .map(word -> Setting.of(SourceText.of("KEY", word)))
                            .toList();
                    long wanted = Text.of(
                            memory, key.ofTyped(new Setting(values.getFirst().position(), null, values, null)));
                    print(searcher.matching(memory, wanted), new RecordCodec(stored.format()), grant, console.out());
                }
            }
        }

        private static void print(IcffCursor matches, RecordCodec codec, Grant grant, PrintStream out) {
            try (Scratch scratch = new Scratch(grant)) {
                for (; matches.hasMore(); scratch.reset()) {
                    long records = scratch.column(BATCH_ROWS);
                    Chunk bytes = codec.writer()
                            .write(codec.split(
                                    scratch, records, matches.read(scratch, 0, records, BATCH_ROWS), 0, true));
                    out.writeBytes(Mem.read(bytes.address(), bytes.length()));
                }
            }
        }
    }

    private static final class Consolidate implements Command {
        @Override
        public Synopsis synopsis() {
            return new Synopsis(
                    "icff consolidate", "FILE", "Merges the generations of an ICFF, and can drop old ones.");
        }

        @Override
        public Options options() {
            return new Options()
                    .addOption(Arguments.option("keep", "N", "drops all but the newest N generations"))
                    .addOption(
                            Arguments.option("drop-before", "DATE", "drops the generations written before YYYY-MM-DD"))
                    .addOption(Arguments.option("merge-since", "DATE", "leaves those begun before this day unmerged"))
                    .addOption(PlanArguments.options().getOption("max-core"))
                    .addOption(PlanArguments.options().getOption("work-dir"));
        }

        private static Instant day(Setting setting) {
            try {
                return LocalDate.parse(setting.text())
                        .atStartOfDay(ZoneId.systemDefault())
                        .toInstant();
            } catch (DateTimeException _) {
                throw setting.position().error("expected a date as YYYY-MM-DD, but found '" + setting.text() + "'");
            }
        }

        @Override
        public void run(Arguments arguments, Console console) {
            Consolidation consolidation = new Consolidation(
                    arguments.value(
                            "keep", setting -> (int) setting.number(1, Integer.MAX_VALUE), () -> Integer.MAX_VALUE),
                    arguments.value("drop-before", Consolidate::day, () -> Instant.MIN),
                    arguments.value("merge-since", Consolidate::day, () -> Instant.MIN));
            String name = arguments.operand();
            AtomicReference<String> report = new AtomicReference<>("an interrupted consolidation was completed");
            Graph graph = ConsolidationJob.of(
                    name,
                    consolidation,
                    outcome -> report.set(outcome.kept() + " records kept, " + outcome.dropped() + " dropped"));
            try (Job job = new Job(graph, PlanArguments.jobOptions(arguments), false)) {
                job.run();
            }
            console.err().println(name + ": " + report.get());
        }
    }

    private static final class Verify implements Command {
        @Override
        public Synopsis synopsis() {
            return new Synopsis("icff verify", "FILE", "Checks every byte of an ICFF; exits with 1 if it is damaged.");
        }

        @Override
        public void run(Arguments arguments, Console console) {
            try (Icff file = Icff.open(arguments.operand());
                    Ledger ledger = new Ledger(0);
                    Grant grant = ledger.grant(0)) {
                file.verify(new Scratch(grant));
                console.out().println(arguments.operand() + " is sound: " + file.records() + " records");
            }
        }
    }
}
