package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.sort.Sample;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.TextRows;
import dev.abovo.formats.Validation;
import dev.abovo.formats.json.JsonReader;
import dev.abovo.formats.json.JsonWriter;
import java.util.List;

/** JSON Lines. */
final class JsonKind implements FileKind {
    @Override
    public String name() {
        return "jsonl";
    }

    @Override
    public List<String> endings() {
        return List.of(".jsonl", ".ndjson");
    }

    @Override
    public List<String> keys() {
        return List.of("skip");
    }

    @Override
    public Reading reading(Definition definition, Sample sample) {
        long skip = definition.number("skip", 0, 0);
        boolean described = definition.optional("format") == null;
        Conversion conversion = Datasets.conversion(definition, sample, input -> JsonReader.describe(input, skip));
        RecordType source = TextRows.formatFor(conversion.target());
        return new Reading(
                conversion.target(),
                false,
                (input, _, demand) -> conversion.open(
                        input.name(), source, demand, (codec, _) -> new JsonReader(input, skip, codec, described)));
    }

    @Override
    public Writing writing(Definition definition) {
        RecordType format = LooseFormat.of(definition.format());
        JsonWriter json = new JsonWriter(format);
        return new FramedWriting(format, FramedWriting.within(format, Validation.UTF8), (_, destination, _, sink) -> {
            if (destination.continuesLine()) sink.append(new byte[] {'\n'});
            return batch -> {
                Chunk lines = json.encode(batch);
                return () -> sink.append(lines);
            };
        });
    }
}
