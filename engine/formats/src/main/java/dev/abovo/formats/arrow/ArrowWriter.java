package dev.abovo.formats.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchWriter;
import dev.abovo.formats.ByteSink;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Text;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.RecordBatch;

/** Writes an Arrow IPC file or stream, with a record batch for each batch. */
public final class ArrowWriter implements BatchWriter {
    private record Written(long offset, int metadataBytes, long bodyBytes) {}

    private final RecordType format;
    private final ByteSink sink;
    private final boolean stream;
    private final List<Written> batches = new ArrayList<>();
    private long offset;

    public ArrowWriter(RecordType format, ByteSink sink, boolean stream) {
        this.format = format;
        this.sink = sink;
        this.stream = stream;
        if (!stream) append("ARROW1\0\0".getBytes(UTF_8));
        FlatBufferBuilder out = new FlatBufferBuilder();
        append(message(out, MessageHeader.Schema, ArrowExport.schema(out, format), 0));
    }

    private void append(byte[] bytes) {
        sink.append(bytes);
        offset += bytes.length;
    }

    private static long padded(long bytes) {
        return (bytes + 7) & -8;
    }

    private static ByteBuffer bytes(long length) {
        return ByteBuffer.allocate((int) length).order(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] message(FlatBufferBuilder out, byte kind, int header, long bodyBytes) {
        out.finish(Message.createMessage(out, MetadataVersion.V5, kind, header, bodyBytes, 0));
        byte[] message = out.sizedByteArray();
        return bytes(8 + padded(message.length))
                .putInt(-1)
                .putInt((int) padded(message.length))
                .put(message)
                .array();
    }

    private static Stream<ArrowArray> flattened(ArrowArray array) {
        return Stream.concat(Stream.of(array), array.children().stream().flatMap(ArrowWriter::flattened));
    }

    @Override
    public Runnable encode(Batch batch) {
        List<ArrowArray> nodes = ArrowExport.arrays(format, batch).stream()
                .flatMap(ArrowWriter::flattened)
                .toList();
        List<ArrowArray.Buffer> buffers =
                nodes.stream().flatMap(node -> node.buffers().stream()).toList();
        long bodyBytes =
                buffers.stream().mapToLong(buffer -> padded(buffer.length())).sum();
        FlatBufferBuilder out = new FlatBufferBuilder();
        RecordBatch.startNodesVector(out, nodes.size());
        for (ArrowArray node : nodes.reversed()) FieldNode.createFieldNode(out, node.length(), node.nulls());
        int nodeVector = out.endVector();
        RecordBatch.startBuffersVector(out, buffers.size());
        long at = bodyBytes;
        for (ArrowArray.Buffer buffer : buffers.reversed()) {
            at -= padded(buffer.length());
            Buffer.createBuffer(out, at, buffer.length());
        }
        byte[] message = message(
                out,
                MessageHeader.RecordBatch,
                RecordBatch.createRecordBatch(out, batch.size(), nodeVector, out.endVector(), 0, 0),
                bodyBytes);
        long metadata = Text.of(batch.scratch(), message);
        long zeros = batch.scratch().zeroed(8);
        return () -> {
            if (!stream) batches.add(new Written(offset, message.length, bodyBytes));
            sink.append(Text.address(metadata), message.length);
            for (ArrowArray.Buffer buffer : buffers) {
                sink.append(buffer.address(), buffer.length());
                sink.append(zeros, -buffer.length() & 7);
            }
            offset += message.length + bodyBytes;
        };
    }

    @Override
    public void finish() {
        append(bytes(8).putInt(-1).array());
        if (stream) return;
        FlatBufferBuilder out = new FlatBufferBuilder();
        int schema = ArrowExport.schema(out, format);
        Footer.startRecordBatchesVector(out, batches.size());
        for (Written batch : batches.reversed())
            Block.createBlock(out, batch.offset(), batch.metadataBytes(), batch.bodyBytes());
        int blocks = out.endVector();
        Footer.startDictionariesVector(out, 0);
        out.finish(Footer.createFooter(out, MetadataVersion.V5, schema, out.endVector(), blocks, 0));
        byte[] footer = out.sizedByteArray();
        append(bytes(footer.length + 10L)
                .put(footer)
                .putInt(footer.length)
                .put("ARROW1".getBytes(UTF_8))
                .array());
    }
}
