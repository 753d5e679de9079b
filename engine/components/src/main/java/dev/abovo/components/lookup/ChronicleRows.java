package dev.abovo.components.lookup;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.LongSummaryStatistics;
import java.util.function.BiConsumer;
import java.util.zip.CRC32C;
import net.openhft.chronicle.map.ChronicleMap;
import net.openhft.chronicle.map.ChronicleMapBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Rows in a persisted Chronicle Map. Only this class touches that library, so only plans with an index load it.
 *
 * <p>A map limits the size of an entry. So the rows of a key, each after its length, are cut into pieces, which are stored
 * under the key and their number, with a checksum. Piece zero starts with the number of rows.
 */
final class ChronicleRows implements RowFinder, AutoCloseable {
    private static final int PIECE_BYTES = 1024;
    private static final int MAX_KEY_BYTES = 128;
    private static final int ENTRIES_PER_SEGMENT = 20_000;

    /** No key of a piece is this short. Its value says what the rows were made from, and how many entries they are. */
    private static final byte[] ABOUT = {0};

    private static final byte[] RECORD_BYTES = {1};

    static {
        System.setProperty("chronicle.analytics.disable", "true");
    }

    private final Path path;
    private final ChronicleMap<byte[], byte[]> map;

    private ChronicleRows(Path path, ChronicleMap<byte[], byte[]> map) {
        this.path = path;
        this.map = map;
    }

    private static ChronicleMapBuilder<byte[], byte[]> builder() {
        return ChronicleMapBuilder.of(byte[].class, byte[].class)
                .checksumEntries(false)
                .skipCloseOnExitHook(true);
    }

    /** Null if the index is of other data, or cannot be used. A file that is no index at all is not to be replaced. */
    static @Nullable ChronicleRows open(Path path, String source) throws IOException {
        try (InputStream start = Files.newInputStream(path)) {
            if (!new String(start.readNBytes(256), ISO_8859_1).contains("ChronicleMap"))
                throw new IOException("it holds something else; name a new file, or remove this one");
        }
        ChronicleMap<byte[], byte[]> map = null;
        try {
            map = builder().createPersistedTo(path.toFile());
            if (Arrays.equals(map.get(ABOUT), about(source, map.longSize() - 2))) return new ChronicleRows(path, map);
        } catch (IOException | RuntimeException _) {
            // It is damaged, or of another version of the library, and is made again.
        }
        if (map != null) map.close();
        return null;
    }

    private static byte[] about(String source, long entries) {
        return (source + " " + entries).getBytes(UTF_8);
    }

    /** The rows are gone through twice, first to give the map its exact size. */
    static void write(Path path, String source, IcffRows sorted, Grant grant) throws IOException {
        LongSummaryStatistics keys = new LongSummaryStatistics();
        LongSummaryStatistics values = new LongSummaryStatistics();
        new Cutter((key, value) -> {
                    keys.accept(key.length);
                    values.accept(value.length);
                })
                .cut(sorted, grant);
        try (ChronicleMap<byte[], byte[]> map = builder()
                .entries(keys.getCount() + 1000)
                .actualSegments((int) Math.min(1 + keys.getCount() / ENTRIES_PER_SEGMENT, 1 << 14))
                .averageKeySize(Math.max(8, keys.getAverage()))
                .averageValueSize(Math.max(16, values.getAverage()))
                .maxChunksPerEntry(PIECE_BYTES)
                .maxBloatFactor(1000)
                .createPersistedTo(path.toFile())) {
            new Cutter(map::put).cut(sorted, grant);
            map.put(
                    RECORD_BYTES,
                    ByteBuffer.allocate(8)
                            .putLong(sorted.searcher().file().recordBytes())
                            .array());
            map.put(ABOUT, about(source, keys.getCount()));
        }
    }

    long recordBytes() {
        return ByteBuffer.wrap(requireNonNull(map.get(RECORD_BYTES))).getLong();
    }

    /** A long key is replaced by its digest. Its length tells it from any that is not. */
    private static byte[] shortened(byte[] key) {
        try {
            return key.length < MAX_KEY_BYTES
                    ? key
                    : Arrays.copyOf(MessageDigest.getInstance("SHA-256").digest(key), MAX_KEY_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private static byte[] pieceKey(byte[] key, int piece) {
        return ByteBuffer.allocate(key.length + 4).put(key).putInt(piece).array();
    }

    private static int checksum(byte[] key, byte[] bytes, int length) {
        CRC32C crc = new CRC32C();
        crc.update(key);
        crc.update(bytes, 0, length);
        return (int) crc.getValue();
    }

    /** Cuts sorted rows into entries. A key's first piece goes last, when its count is known. */
    private static final class Cutter {
        private final BiConsumer<byte[], byte[]> entries;
        private final ByteBuffer first = ByteBuffer.allocate(PIECE_BYTES);
        private final ByteBuffer later = ByteBuffer.allocate(PIECE_BYTES);
        private byte[] key = {};
        private long rows;
        private int pieces;

        Cutter(BiConsumer<byte[], byte[]> entries) {
            this.entries = entries;
        }

        void cut(IcffRows sorted, Grant grant) {
            sorted.forEach(grant, (_, text, row) -> {
                byte[] next = shortened(Text.bytes(text));
                if (rows == 0 || !Arrays.equals(key, next)) {
                    endKey();
                    key = next;
                    first.putLong(0);
                }
                rows++;
                append(ByteBuffer.allocate(4).putInt(Text.length(row)).array());
                append(Text.bytes(row));
            });
            endKey();
        }

        private void append(byte[] bytes) {
            for (int done = 0; done < bytes.length; ) {
                if (!later.hasRemaining()) emit(later, ++pieces);
                ByteBuffer piece = first.hasRemaining() ? first : later;
                int part = Math.min(piece.remaining(), bytes.length - done);
                piece.put(bytes, done, part);
                done += part;
            }
        }

        private void endKey() {
            if (later.position() > 0) emit(later, ++pieces);
            if (rows > 0) emit(first.putLong(0, rows), 0);
            rows = pieces = 0;
        }

        private void emit(ByteBuffer piece, int number) {
            byte[] pieceKey = pieceKey(key, number);
            int length = piece.position();
            byte[] value = new byte[length + 4];
            piece.get(0, value, 0, length).clear();
            ByteBuffer.wrap(value).putInt(length, checksum(pieceKey, value, length));
            entries.accept(pieceKey, value);
        }
    }

    private @Nullable ByteBuffer piece(byte[] key, int number) {
        byte[] pieceKey = pieceKey(key, number);
        byte[] value = map.get(pieceKey);
        if (value == null && number == 0) return null;
        if (value == null
                || value.length < 4
                || ByteBuffer.wrap(value).getInt(value.length - 4) != checksum(pieceKey, value, value.length - 4))
            throw new JobFailure("the index " + path + " is damaged; remove it, and it will be made again");
        return ByteBuffer.wrap(value, 0, value.length - 4);
    }

    @Override
    public Hits matching(Scratch scratch, long wanted) {
        byte[] key = shortened(Text.bytes(wanted));
        ByteBuffer start = piece(key, 0);
        return start == null
                ? Hits.NONE
                : new Hits() {
                    private ByteBuffer piece = start;
                    private long left = start.getLong();
                    private int number;

                    @Override
                    public int read(Scratch into, long rows, int most) {
                        int count = 0;
                        for (; count < most && left > 0; left--)
                            Mem.setWord(
                                    rows,
                                    count++,
                                    Text.of(into, take(ByteBuffer.wrap(take(4)).getInt())));
                        return count;
                    }

                    private byte[] take(int length) {
                        byte[] bytes = new byte[length];
                        for (int done = 0, part; done < length; done += part) {
                            if (!piece.hasRemaining()) piece = requireNonNull(piece(key, ++number));
                            part = Math.min(piece.remaining(), length - done);
                            piece.get(bytes, done, part);
                        }
                        return bytes;
                    }

                    @Override
                    public long count(Scratch into) {
                        long count = left;
                        left = 0;
                        return count;
                    }
                };
    }

    @Override
    public void close() {
        map.close();
    }
}
