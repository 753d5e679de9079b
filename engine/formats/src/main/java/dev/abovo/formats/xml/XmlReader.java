package dev.abovo.formats.xml;

import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.InputBytes;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.tree.TreeRows;
import dev.abovo.formats.tree.TreeTypes;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one XML file. It is parsed in turn, since no place in it can be told from a comment; workers make the batches. */
public final class XmlReader implements BatchReader {
    private static final int MAX_ROWS = 4096;

    private final XmlRecords records;
    private final RecordCodec codec;
    private final boolean described;

    public XmlReader(InputBytes input, RecordPath path, RecordCodec codec, boolean described) throws IOException {
        records = new XmlRecords(Channels.newInputStream(input.stream()), path);
        this.codec = codec;
        this.described = described;
    }

    public static RecordType describe(InputBytes input, RecordPath path) throws IOException {
        XmlRecords records = new XmlRecords(Channels.newInputStream(input.stream()), path);
        List<Map<?, ?>> sample = new ArrayList<>();
        for (Map<?, ?> record; sample.size() < TreeTypes.SAMPLE && (record = records.next()) != null; )
            sample.add(record);
        return TreeTypes.of(input.name(), sample);
    }

    @Override
    public @Nullable Piece next(Scratch scratch, int bytes) throws IOException {
        List<Map<?, ?>> trees = new ArrayList<>();
        long end = position() + bytes;
        for (Map<?, ?> record; trees.size() < MAX_ROWS && position() < end && (record = records.next()) != null; )
            trees.add(record);
        return trees.isEmpty() ? null : piece(codec, scratch, trees, described);
    }

    /** The records of some trees. */
    public static Piece piece(RecordCodec codec, Scratch scratch, List<Map<?, ?>> trees, boolean described) {
        return new Piece() {
            @Override
            public RecordParser.Parsed read(long firstOrigin) {
                TreeRows rows = new TreeRows(codec, scratch, trees.size(), new TreeRows.Rules(described, true));
                for (int index = 0; index < trees.size(); index++) {
                    try {
                        rows.fill(trees.get(index));
                        rows.rows().keep(Word.NULL);
                    } catch (RecordError error) {
                        rows.rows().reject(original(scratch, index), error);
                    }
                }
                return rows.parsed(firstOrigin, this);
            }

            @Override
            public long original(Scratch into, int index) {
                StringBuilder xml = new StringBuilder();
                XmlWriter.tree(xml, "record", trees.get(index));
                return Text.of(into, xml.toString());
            }
        };
    }

    @Override
    public long position() {
        return records.position();
    }
}
