package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.components.sort.Sample;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.LooseFormat;
import dev.abovo.formats.TextRows;
import dev.abovo.formats.xml.RecordPath;
import dev.abovo.formats.xml.XmlReader;
import dev.abovo.formats.xml.XmlWriter;
import java.util.List;

/** XML documents, in which some elements are records. */
final class XmlKind implements FileKind {
    @Override
    public String name() {
        return "xml";
    }

    @Override
    public List<String> keys() {
        return List.of("record-path");
    }

    static RecordPath path(Definition definition, String otherwise) {
        Setting given = definition.optional("record-path");
        try {
            return RecordPath.parse(given == null ? otherwise : given.text());
        } catch (IllegalArgumentException e) {
            throw definition.required("record-path").position().error(String.valueOf(e.getMessage()));
        }
    }

    /** The names of the elements that are written, from the root down. */
    static List<String> steps(Definition definition, String otherwise) {
        List<String> steps = path(definition, otherwise).steps();
        if (steps.contains("*"))
            throw definition.required("record-path").position().error("to be written, each element needs a name");
        return steps;
    }

    @Override
    public Reading reading(Definition definition, Sample sample) {
        RecordPath path = path(definition, "/*/*");
        boolean described = definition.optional("format") == null;
        Conversion conversion = Datasets.conversion(definition, sample, input -> XmlReader.describe(input, path));
        RecordType source = TextRows.formatFor(conversion.target());
        return new Reading(
                conversion.target(),
                false,
                (input, _, demand) -> conversion.open(
                        input.name(), source, demand, (codec, _) -> new XmlReader(input, path, codec, described)));
    }

    @Override
    public Writing writing(Definition definition) {
        FramedWriting.refuseAppend(definition, this);
        RecordType format = LooseFormat.of(definition.format());
        List<String> steps = steps(definition, "record");
        XmlWriter xml = new XmlWriter(format, steps.size() > 1 ? steps : List.of("records", steps.getFirst()));
        return new FramedWriting(
                format, FramedWriting.within(format, XmlWriter.LIMITS), (_, _, _, sink) -> xml.document(sink));
    }
}
