package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.sort.Sample;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.sas.SasReader;

/** SAS data sets, which are only read. */
final class SasKind implements FileKind {
    @Override
    public String name() {
        return "sas7bdat";
    }

    @Override
    public Reading reading(Definition definition, Sample sample) {
        Conversion conversion = Datasets.conversion(
                definition, sample, input -> SasReader.open(input).format());
        return new Reading(conversion.target(), false, (input, _, demand) -> {
            SasReader file = SasReader.open(input);
            return conversion.open(
                    input.name(),
                    Datasets.source(definition, conversion, input, file.format()),
                    demand,
                    (codec, _) -> file.batches(codec));
        });
    }

    @Override
    public Writing writing(Definition definition) {
        throw definition
                .required("path")
                .position()
                .error("Abovo reads sas7bdat files, but does not write them; SAS imports csv and parquet");
    }
}
