package dev.abovo.formats.arrow;

import dev.abovo.formats.Chunk;
import dev.abovo.formats.columnar.Damage;
import dev.abovo.formats.columnar.Shared;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import io.airlift.compress.v3.Decompressor;
import io.airlift.compress.v3.lz4.Lz4FrameDecompressor;
import io.airlift.compress.v3.zstd.ZstdDecompressor;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/** The body of one record batch. Its arrays are found, and the wanted ones uncompressed, by the first worker to need them. */
final class ArrowBody extends Shared {
    private final RecordBatch header;
    private final Chunk bytes;
    private final Map<Long, List<ArrowArray>> dictionaries;
    private @Nullable List<ArrowArray> arrays;
    private int node;
    private int buffer;
    private int view;

    ArrowBody(Grant grant, RecordBatch header, Chunk body, Map<Long, List<ArrowArray>> dictionaries) {
        super(grant);
        this.header = header;
        this.dictionaries = Map.copyOf(dictionaries);
        bytes = body.mapped() ? body : new Chunk(memory().allocate(body.length()), body.length(), false);
        if (!body.mapped()) Mem.copy(body.address(), bytes.address(), body.length());
    }

    synchronized List<ArrowArray> arrays(List<ArrowField> fields, IntPredicate wanted) {
        if (arrays == null) {
            node = buffer = view = 0;
            arrays = IntStream.range(0, fields.size())
                    .mapToObj(i -> array(fields.get(i), wanted.test(i)))
                    .toList();
        }
        return arrays;
    }

    private ArrowArray array(ArrowField field, boolean wanted) {
        Damage.unless(node < header.nodesLength(), "a record batch has too few columns");
        FieldNode own = header.nodes(node++);
        List<ArrowArray.Buffer> buffers = new ArrayList<>();
        for (long i = field.layout().buffers
                        + (field.layout() == ArrowField.Layout.VIEWS ? header.variadicBufferCounts(view++) : 0);
                i > 0;
                i--) buffers.add(nextBuffer(wanted));
        if (field.dictionary() >= 0)
            return new ArrowArray(
                    own.length(),
                    own.nullCount(),
                    buffers,
                    List.of(),
                    dictionaries.getOrDefault(field.dictionary(), List.of()));
        return new ArrowArray(
                own.length(),
                own.nullCount(),
                buffers,
                field.children().stream().map(child -> array(child, wanted)).toList(),
                List.of());
    }

    private ArrowArray.Buffer nextBuffer(boolean wanted) {
        Damage.unless(buffer < header.buffersLength(), "a record batch has too few buffers");
        Buffer place = header.buffers(buffer++);
        Damage.unless(
                place.offset() >= 0 && place.length() >= 0 && place.offset() <= bytes.length() - place.length(),
                "a buffer lies outside its record batch");
        long address = bytes.address() + place.offset();
        if (header.compression() == null || place.length() < 8 || !wanted)
            return new ArrowArray.Buffer(address, place.length());
        long size = Mem.getLong(address);
        if (size == -1 || size == 0) return new ArrowArray.Buffer(address + 8, size == 0 ? 0 : place.length() - 8);
        Damage.unless(size > 0 && size <= Integer.MAX_VALUE, "a buffer has more than 2 GiB");
        long plain = memory().allocate(size);
        Decompressor codec = header.compression().codec() == CompressionType.ZSTD
                ? ZstdDecompressor.create()
                : Lz4FrameDecompressor.create();
        return new ArrowArray.Buffer(
                plain, codec.decompress(Mem.segment(address + 8, place.length() - 8), Mem.segment(plain, size)));
    }
}
