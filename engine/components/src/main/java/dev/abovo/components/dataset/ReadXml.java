package dev.abovo.components.dataset;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.TextRows;
import dev.abovo.formats.xml.RecordPath;
import dev.abovo.formats.xml.XmlReader;
import dev.abovo.formats.xml.XmlRecords;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Takes an XML document from a field of each record, and gives the records in it. One bad record rejects its whole document. */
public final class ReadXml implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration(
                "read-xml", Inputs.ONE, Node.Role.STREAMS, "format", "record-path", "field", "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordType input = definition.input().format();
        Setting named = definition.optional("field");
        int field = named == null ? 0 : input.indexOf(named.text(), named.position());
        if (input.field(field).type().kind() != Kind.STRING)
            throw definition
                    .position()
                    .error("'" + input.field(field).name()
                            + "' is not a string; name the document's field with 'field'");
        RecordType format = LooseFormat.of(definition.format(definition.required("format")));
        RecordPath path = XmlKind.path(definition, "/*");
        Conversion conversion = new Conversion(format, definition.compiler());
        definition.port("out", definition.input().reformatted(format));
        Threshold threshold = definition.rejects(definition.inputs());
        return wiring -> new Reading(
                wiring.port("out"),
                new Evaluator(wiring, definition.compiler(), threshold),
                field,
                path,
                new RecordCodec(TextRows.formatFor(format)),
                conversion.step("the document", TextRows.formatFor(format)));
    }

    private record Reading(
            Port out,
            Evaluator evaluator,
            int field,
            RecordPath path,
            RecordCodec source,
            BiFunction<RecordParser.Parsed, BatchReader.Piece, RecordParser.Parsed> conversion)
            implements Operator {
        @Override
        public Demand demand(int input) {
            return evaluator.demand("reject").add(field);
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Scratch scratch = batch.scratch();
            List<Map<?, ?>> trees = new ArrayList<>();
            List<Integer> owners = new ArrayList<>();
            List<Routine.Failure> failures = new ArrayList<>();
            for (int row = 0; row < batch.size(); row++) {
                long document = Mem.word(batch.values(field), row);
                try {
                    XmlRecords records = new XmlRecords(
                            new ByteArrayInputStream(document == Word.NULL ? new byte[0] : Text.bytes(document)), path);
                    for (Map<?, ?> tree; (tree = records.next()) != null; owners.add(row)) trees.add(tree);
                } catch (IOException e) {
                    failures.add(
                            new Routine.Failure(row, new RecordError(Quoting.quote(document), JobFailure.reason(e))));
                }
            }
            BatchReader.Piece piece = XmlReader.piece(source, scratch, trees, false);
            RecordParser.Parsed parsed = conversion.apply(piece.read(0), piece);
            for (RecordParser.BadRecord bad : parsed.bad())
                failures.add(new Routine.Failure(owners.get(bad.index()), bad.error()));
            Batch records = parsed.batch();
            long rows = scratch.column(records.size());
            for (int i = 0; i < records.size(); i++)
                Mem.setWord(rows, i, owners.get(parsed.indexes() == 0 ? i : (int) Mem.word(parsed.indexes(), i)));
            ColumnBatch made = new ColumnBatch(out.codec(), scratch, records.size(), batch.isLast())
                    .withStored(
                            Batch.ORIGIN, Columns.gather(scratch, batch.stored(Batch.ORIGIN), rows, records.size()));
            for (int i = 0; i < out.codec().fieldCount(); i++) made.withStored(i, records.stored(i));
            Rejects rejects = evaluator.begin(worker, batch);
            rejects.note(Subset.all(batch), failures);
            rejects.judge(true);
            out.push(
                    worker,
                    rejects.survivors(new Subset(made, rows, new long[0])).batch());
            rejects.finish();
        }
    }
}
