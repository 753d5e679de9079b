package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchWriter;
import dev.abovo.formats.ByteSink;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.Validation;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The writing of a kind of file that frames its values itself, with a writer for each partition. */
record FramedWriting(RecordType format, Function<Batch, List<Routine.Failure>> checker, FramedWriting.Opener opener)
        implements FileKind.Writing {
    interface Opener {
        BatchWriter open(Wiring wiring, Destination destination, int partition, ByteSink sink);
    }

    /** For a file whose end cannot be written again. */
    static void refuseAppend(Definition definition, FileKind kind) {
        if (definition.flag("append", false))
            throw definition
                    .required("append")
                    .position()
                    .error("a " + kind.name()
                            + " file cannot be appended to; write a file for each run, and read them with a glob");
    }

    /** Checks every field that holds data. */
    static Function<Batch, List<Routine.Failure>> within(RecordType format, Validation.Limits limits) {
        int[] fields = TextColumns.dataFields(format);
        return batch -> {
            List<Routine.Failure> failures = new ArrayList<>();
            for (int field : fields) Validation.check(batch, format.field(field), field, limits, failures);
            return failures;
        };
    }

    @Override
    public Demand demand() {
        return Datasets.fields(format);
    }

    @Override
    public List<Routine.Failure> check(Batch batch) {
        return checker.apply(batch);
    }

    @Override
    public FileKind.Writer open(Wiring wiring, Destination destination, RecordCodec codec) {
        Sinks sinks = new Sinks(wiring, destination);
        return sinks.writer(partition -> opener.open(wiring, destination, partition, sinks.get(partition)));
    }
}
