package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.sort.Sample;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.arrow.ArrowReader;
import dev.abovo.formats.arrow.ArrowWriter;
import dev.abovo.formats.columnar.Encoding;
import java.util.List;

/** Arrow IPC. Either form is read whatever its name; {@code arrow-stream} is written without a footer. */
record ArrowKind(boolean stream) implements FileKind {
    @Override
    public String name() {
        return stream ? "arrow-stream" : "arrow";
    }

    @Override
    public List<String> endings() {
        return stream ? List.of(".arrows") : List.of(".arrow", ".feather");
    }

    @Override
    public Reading reading(Definition definition, Sample sample) {
        Conversion conversion = Datasets.conversion(
                definition, sample, input -> ArrowReader.open(input).format());
        return new Reading(conversion.target(), false, (input, _, demand) -> {
            ArrowReader file = ArrowReader.open(input);
            return conversion.open(
                    input.name(), Datasets.source(definition, conversion, input, file.format()), demand, file::batches);
        });
    }

    @Override
    public Writing writing(Definition definition) {
        FramedWriting.refuseAppend(definition, this);
        RecordType format = LooseFormat.of(definition.format());
        return new FramedWriting(
                format,
                FramedWriting.within(format, Encoding.LIMITS),
                (_, _, _, sink) -> new ArrowWriter(format, sink, stream));
    }
}
