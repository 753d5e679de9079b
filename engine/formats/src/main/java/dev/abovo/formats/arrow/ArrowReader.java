package dev.abovo.formats.arrow;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.Chunker;
import dev.abovo.formats.InputBytes;
import dev.abovo.formats.RecordCodec;
import dev.abovo.formats.columnar.ColumnRows;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.DictionaryBatch;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.RecordBatch;
import org.apache.arrow.flatbuf.Schema;
import org.jspecify.annotations.Nullable;

/** Reads an Arrow IPC stream, or the stream inside a file. A mapped file's buffers are used where they lie. */
public final class ArrowReader implements AutoCloseable {
    private static final String KIND = "Arrow";
    private static final int MAX_ROWS = 4096;
    private static final long FILE_MAGIC = 0x31574F525241L;

    private final InputBytes input;
    private final Chunker bytes;
    private final List<ArrowField> fields;
    private final Map<Long, List<ArrowArray>> dictionaries = new HashMap<>();
    private boolean isFile;
    private @Nullable ArrowBody body;
    private long rows;
    private long taken;
    private double rowBytes;
    private double position;

    private ArrowReader(InputBytes input) throws IOException {
        this.input = input;
        bytes = Chunker.of(input);
        Chunk top = bytes.peek(8);
        isFile = top.length() >= 8 && Mem.getLong(top.address()) == FILE_MAGIC;
        if (isFile) take(8);
        while (isFile
                && bytes.peek(8).length() >= 8
                && Mem.getLong(bytes.peek(8).address()) == 0) take(8);
        Message first = nextMessage();
        Damage.unless(first != null && first.headerType() == MessageHeader.Schema, "it does not start with a schema");
        fields = ArrowField.of((Schema) requireNonNull(first).header(new Schema()));
    }

    public static ArrowReader open(InputBytes input) {
        return Damage.guarded(input.name(), KIND, () -> new ArrowReader(input));
    }

    public RecordType format() {
        return ArrowField.format(fields);
    }

    /** They stay until the next call. */
    private Chunk take(long length) throws IOException {
        Damage.unless(length >= 0 && length < Integer.MAX_VALUE - 1024, "a record batch has more than 2 GiB");
        Chunk rest = bytes.peek((int) length);
        Damage.unless(rest.length() >= length, "it is cut short");
        bytes.advance(length);
        return new Chunk(rest.address(), (int) length, rest.mapped());
    }

    private @Nullable Message nextMessage() throws IOException {
        if (!isFile && bytes.peek(1).length() == 0) return null;
        int length = Mem.getInt(take(4).address());
        if (length == -1) length = Mem.getInt(take(4).address());
        Damage.unless(length >= 0 && length < 64 << 20, "it has no message where one should be");
        return length == 0
                ? null
                : Message.getRootAsMessage(ByteBuffer.wrap(Mem.read(take(length).address(), length)));
    }

    /** Moves to the next record batch; false at the end. */
    private boolean nextBatch() throws IOException {
        if (body != null) body.release();
        body = null;
        for (Message message; (message = nextMessage()) != null; ) {
            Chunk content = take(message.bodyLength());
            if (message.headerType() == MessageHeader.DictionaryBatch) {
                remember((DictionaryBatch) message.header(new DictionaryBatch()), content);
                continue;
            }
            Damage.unless(
                    message.headerType() == MessageHeader.RecordBatch, "it has a message that is not a record batch");
            RecordBatch header = (RecordBatch) message.header(new RecordBatch());
            body = new ArrowBody(input.grant(), header, content, dictionaries);
            rows = header.length();
            taken = 0;
            rowBytes = Math.max(1, (double) content.length() / Math.max(1, rows));
            return true;
        }
        if (isFile) passFooter();
        return false;
    }

    /** It only repeats what came before, but shows that the file is whole. */
    private void passFooter() throws IOException {
        while (bytes.peek(4096).length() >= 4096) take(2048);
        Chunk rest = bytes.peek(4096);
        Damage.unless(rest.length() >= 6 && Text.head(rest.end() - 6, 6) == FILE_MAGIC, "it is cut short");
    }

    /** A dictionary stays until the input's grant is closed. */
    private void remember(DictionaryBatch batch, Chunk content) {
        ArrowField values = withDictionary(fields, batch.id())
                .findFirst()
                .orElseThrow()
                .children()
                .getFirst();
        List<ArrowArray> parts =
                new ArrayList<>(batch.isDelta() ? dictionaries.getOrDefault(batch.id(), List.of()) : List.of());
        parts.addAll(
                new ArrowBody(input.grant(), batch.data(), content, dictionaries).arrays(List.of(values), _ -> true));
        dictionaries.put(batch.id(), parts);
    }

    private static Stream<ArrowField> withDictionary(List<ArrowField> among, long id) {
        return among.stream()
                .flatMap(field -> field.dictionary() == id ? Stream.of(field) : withDictionary(field.children(), id));
    }

    /** The file's records, in batches of a codec whose fields are those of {@link #format}. */
    public BatchReader batches(RecordCodec codec, Demand demand) {
        return new BatchReader() {
            @Override
            public @Nullable Piece next(Scratch scratch, int wanted) {
                return Damage.<@Nullable Piece>guarded(input.name(), KIND, () -> {
                    while (taken >= rows) {
                        if (!nextBatch()) return null;
                    }
                    int count = (int) Math.min(rows - taken, Math.clamp((long) (wanted / rowBytes), 1, MAX_ROWS));
                    taken += count;
                    position += count * rowBytes;
                    return piece(requireNonNull(body), codec, demand, scratch, taken - count, count);
                });
            }

            @Override
            public long position() {
                return (long) position;
            }

            @Override
            public void close() {
                ArrowReader.this.close();
            }
        };
    }

    private BatchReader.Piece piece(
            ArrowBody shared, RecordCodec codec, Demand demand, Scratch scratch, long from, int count) {
        shared.hold();
        return new ColumnRows(codec, scratch, count) {
            @Override
            protected long[] columns() {
                return Damage.guarded(input.name(), KIND, () -> {
                    List<ArrowArray> arrays = shared.arrays(fields, demand::has);
                    long[] columns = new long[fields.size()];
                    for (int i = 0; i < columns.length; i++) {
                        if (demand.has(i))
                            columns[i] = new ArrowImport(scratch).column(fields.get(i), arrays.get(i), from, count);
                    }
                    return columns;
                });
            }

            @Override
            public void done() {
                shared.release();
            }
        };
    }

    @Override
    public void close() {
        bytes.close();
    }
}
