package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.sort.Sample;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.columnar.Encoding;
import dev.abovo.formats.parquet.ParquetFile;
import dev.abovo.formats.parquet.ParquetReader;
import dev.abovo.formats.parquet.ParquetWriter;
import java.util.List;

/** Parquet. An input may have a {@code select}, by which it passes over whole row groups. */
final class ParquetKind implements FileKind {
    private static final long MAX_GROUP_BYTES = 64 << 20;

    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public List<String> keys() {
        return List.of("select", "compression");
    }

    @Override
    public Reading reading(Definition definition, Sample sample) {
        Conversion conversion = Datasets.conversion(
                definition, sample, input -> ParquetFile.open(input).format());
        Selection selection = Selection.of(definition, conversion.target());
        return new Reading(conversion.target(), false, (input, _, demand) -> {
            ParquetFile file = ParquetFile.open(input);
            RecordType source = Datasets.source(definition, conversion, input, file.format());
            // A row group may be passed over only if none of its records could be rejected.
            ParquetReader.Pruner pruner =
                    selection != null && source.sameAs(conversion.target()) ? selection : ParquetReader.Pruner.NONE;
            BatchReader reader = conversion.open(
                    input.name(),
                    source,
                    selection == null ? demand : selection.demand().add(demand),
                    (codec, wanted) -> new ParquetReader(file, input.grant(), codec, wanted, pruner));
            return selection == null ? reader : reader.refined(selection::apply);
        });
    }

    @Override
    public Writing writing(Definition definition) {
        FramedWriting.refuseAppend(definition, this);
        RecordType format = LooseFormat.of(definition.format());
        String compression = definition.choice("compression", "snappy", "zstd", "gzip", "none");
        return new FramedWriting(format, FramedWriting.within(format, Encoding.LIMITS), (wiring, _, _, sink) -> {
            long bytes = Math.min(
                    MAX_GROUP_BYTES,
                    Math.max(wiring.memory(), wiring.job().options().maxCore() / 64)
                            / wiring.node().depth());
            return new ParquetWriter(format, compression, sink, wiring.job().grantUntilEnd(bytes), bytes);
        });
    }
}
