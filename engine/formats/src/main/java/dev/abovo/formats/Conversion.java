package dev.abovo.formats;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Takes the records of a file from the types that it has to those of a plan's format, by default record assignment. */
public final class Conversion {
    /** Opens a reader of batches of a codec, in which only the demanded columns need be there. */
    public interface Opener {
        BatchReader open(RecordCodec codec, Demand demand) throws IOException;
    }

    private final RecordCodec target;
    private final DmlCompiler compiler;
    private final Map<String, Transform> compiled = new HashMap<>();

    public Conversion(RecordType target, DmlCompiler compiler) {
        this.target = new RecordCodec(target);
        this.compiler = compiler;
    }

    public RecordType target() {
        return target.type();
    }

    /** The file's columns, named as the target's fields are where they differ only in spelling. */
    public RecordType renamed(RecordType own) {
        List<Field> fields = new ArrayList<>(own.fields());
        List<String> names = Names.of(own);
        for (Field wanted : target().fields()) {
            int found = Names.find(names, wanted.name());
            if (found < 0 || target().indexOf(names.get(found)) >= 0) continue;
            Field field = own.field(found);
            fields.set(found, new Field(wanted.name(), field.type(), null, field.nullable(), field.nullMarker()));
        }
        return own.fields().equals(fields) ? own : new RecordType(fields).multiline();
    }

    /** A reader of the target's records, given one of the source's. */
    public BatchReader open(String file, RecordType source, Demand wanted, Opener opener) throws IOException {
        Demand fields = wanted.copy();
        for (int field = 0; wanted.has(Batch.RECORD) && field < target().size(); field++) fields.add(field);
        if (source.sameAs(target())) return opener.open(target, fields);
        Transform transform = compiled(file, source);
        BatchReader reader = opener.open(new RecordCodec(source), transform.demand(0, fields));
        return reader.refined(step(file, source));
    }

    /** What turns the source's records into the target's. */
    public BiFunction<RecordParser.Parsed, BatchReader.Piece, RecordParser.Parsed> step(
            String file, RecordType source) {
        Transform transform = compiled(file, source);
        return (parsed, piece) -> {
            List<Batch> input = List.of(parsed.batch());
            Routine.Outcome outcome = transform.routine().run(new Routine.Arguments(input, new long[0], null, null));
            return without(parsed, transform.records(target, input, outcome), outcome.failures(), new BitSet(), piece);
        };
    }

    private synchronized Transform compiled(String file, RecordType source) {
        try {
            return compiled.computeIfAbsent(
                    source.toString(),
                    _ -> compiler.assignment(List.of(source), new BitSet(), target(), new Position("", 0, 0)));
        } catch (PlanError error) {
            throw new JobFailure(file + " does not fit the format: "
                    + String.join("; ", error.mistakes()).replace(":0:0: ", "") + "; its columns are "
                    + String.join(", ", Names.of(source)));
        }
    }

    /** What was parsed, as another batch of the same rows, less the dropped ones, and with those that failed among the bad. */
    public static RecordParser.Parsed without(
            RecordParser.Parsed parsed,
            Batch batch,
            List<Routine.Failure> failures,
            BitSet dropped,
            BatchReader.Piece piece) {
        if (failures.isEmpty() && dropped.isEmpty())
            return new RecordParser.Parsed(batch, parsed.indexes(), parsed.bad(), parsed.count());
        Scratch scratch = batch.scratch();
        long indexes = parsed.indexes() != 0 ? parsed.indexes() : Columns.sequence(scratch, 0, batch.size());
        List<RecordParser.BadRecord> bad = new ArrayList<>(parsed.bad());
        BitSet failed = new BitSet();
        for (Routine.Failure failure : failures) {
            if (failed.get(failure.row())) continue;
            failed.set(failure.row());
            int index = (int) Mem.word(indexes, failure.row());
            bad.add(new RecordParser.BadRecord(index, piece.original(scratch, index), failure.error()));
        }
        failed.or(dropped);
        bad.sort(Comparator.comparingInt(RecordParser.BadRecord::index));
        long rows = scratch.column(batch.size());
        int count = 0;
        for (int row = failed.nextClearBit(0); row < batch.size(); row = failed.nextClearBit(row + 1))
            Mem.setWord(rows, count++, row);
        return new RecordParser.Parsed(
                batch.select(rows, count), Columns.gather(scratch, indexes, rows, count), bad, parsed.count());
    }
}
