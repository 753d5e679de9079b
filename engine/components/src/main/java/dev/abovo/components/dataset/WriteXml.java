package dev.abovo.components.dataset;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.xml.XmlWriter;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Worker;
import java.util.List;
import java.util.function.Function;

/** Gives each record as an XML document on one line. */
public final class WriteXml implements Component {
    @Override
    public Declaration declaration() {
        return new Declaration("write-xml", Inputs.ONE, Node.Role.STREAMS, "record-path", "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordType format = definition.input().format();
        XmlWriter xml = new XmlWriter(format, XmlKind.steps(definition, "record"));
        definition.port("out", definition.input().reformatted(RecordType.ofLines("xml")));
        Threshold threshold = definition.rejects(definition.inputs());
        return wiring -> new Writing(
                wiring.port("out"),
                new Evaluator(wiring, definition.compiler(), threshold),
                format,
                xml,
                FramedWriting.within(format, XmlWriter.LIMITS));
    }

    private record Writing(
            Port out,
            Evaluator evaluator,
            RecordType format,
            XmlWriter xml,
            Function<Batch, List<Routine.Failure>> check)
            implements Operator {
        @Override
        public Demand demand(int input) {
            return evaluator.demand("reject").add(Datasets.fields(format));
        }

        @Override
        public void accept(Worker worker, int input, Batch batch) {
            Rejects rejects = evaluator.begin(worker, batch);
            rejects.note(Subset.all(batch), check.apply(batch));
            rejects.judge(true);
            Batch good = rejects.survivors(Subset.all(batch)).batch();
            long documents = batch.scratch().column(good.size());
            for (int row = 0; row < good.size(); row++)
                Mem.setWord(documents, row, Text.of(batch.scratch(), xml.document(good, row)));
            out.push(
                    worker,
                    new ColumnBatch(out.codec(), batch.scratch(), good.size(), batch.isLast())
                            .withStored(0, documents)
                            .withStored(Batch.ORIGIN, good.stored(Batch.ORIGIN)));
            rejects.finish();
        }
    }
}
