package dev.abovo.components.lookup;

import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.icff.GenerationWriter;
import dev.abovo.icff.IcffSchema;
import dev.abovo.memory.JobFailure;
import java.util.List;

/**
 * The format and keys of an ICFF, as DML knows them.
 *
 * @param keys the primary key, and then the secondary ones
 */
public record IcffFormat(RecordType format, List<Key> keys) {
    /** Throws {@link JobFailure}. */
    public static IcffFormat of(String name, IcffSchema schema) {
        try {
            RecordType parsed =
                    Program.parse(SourceText.of(name, schema.format())).format();
            RecordType format = schema.multiline() ? parsed.multiline() : parsed;
            return new IcffFormat(
                    format,
                    schema.keys().stream()
                            .map(key -> Key.parse(Setting.of(SourceText.of(name, key)), format))
                            .toList());
        } catch (PlanError error) {
            throw new JobFailure("cannot read the format that " + name + " was written with: " + error.getMessage());
        }
    }

    public IcffSchema schema() {
        return new IcffSchema(
                format.toString(),
                !format.isLines(),
                keys.stream().map(Key::toString).toList());
    }

    /** The number of a key among these, or -1. */
    public int numberOf(Key key) {
        return keys.stream().map(Key::fields).toList().indexOf(key.fields());
    }

    /** Fails unless the file's records are of a format. */
    public IcffFormat requireFormat(String name, RecordType expected) {
        if (!format.sameAs(expected))
            throw new JobFailure(name + " holds records of another format: " + format + "; use that one");
        return this;
    }

    public GenerationWriter.Indexer indexer() {
        RecordCodec codec = new RecordCodec(format);
        return (scratch, key, records, rows) -> keys.get(key).of(codec.split(scratch, records, rows, 0, false));
    }
}
