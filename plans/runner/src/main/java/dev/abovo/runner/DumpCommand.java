package dev.abovo.runner;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.Field;
import dev.abovo.formats.LooseFormat;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Flow;
import org.apache.commons.cli.Options;

final class DumpCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("dump", "FILE", "Prints the records of a file or multifile as a table.");
    }

    @Override
    public Options options() {
        return Inspection.options()
                .addOption(null, "describe", false, "prints the file's format as DML, and no records")
                .addOption(Arguments.option("start", "N", "the first record to look at, counted from 1"))
                .addOption(Arguments.option("end", "N", "the last record to look at"))
                .addOption(Arguments.option("select", "EXPRESSION", "prints only the records for which this holds"));
    }

    @Override
    public void run(Arguments arguments, Console console) {
        long start = arguments.value("start", setting -> setting.number(1, Long.MAX_VALUE), () -> 1L);
        long end = arguments.value("end", setting -> setting.number(start, Long.MAX_VALUE), () -> Long.MAX_VALUE);
        Inspection inspection = new Inspection(arguments, "dump");
        if (arguments.has("describe")) {
            console.out().println("record");
            for (Field field : LooseFormat.declared(inspection.flow().format()).fields())
                console.out().println("  " + field);
            console.out().println("end");
            return;
        }
        DmlCompiler compiler = new DmlCompiler(false);
        Flow flow = inspection.flow();
        compiler.runsIn(flow.depth(), flow.depth());
        Routine select = arguments.values("select").isEmpty()
                ? null
                : compiler.expression(
                        Program.parseExpression(SourceText.of(
                                "--select", arguments.values("select").getLast())),
                        flow.format(),
                        DmlCompiler.Wanted.TRUTH);
        RecordTable table = new RecordTable(console.out(), flow);
        try {
            inspection.run(arguments, wiring -> new Dumping(wiring, compiler, select, start, end, table));
        } catch (Dumping.Done _) {
            // The rest of the file is not wanted.
        } catch (JobFailure failure) {
            if (table.hasRows()) table.flush();
            throw failure;
        }
        table.flush();
    }
}
