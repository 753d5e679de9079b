package dev.abovo.perf;

import static java.util.Objects.requireNonNull;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.rocksdb.BlockBasedTableConfig;
import org.rocksdb.BloomFilter;
import org.rocksdb.Cache;
import org.rocksdb.CompressionType;
import org.rocksdb.LRUCache;
import org.rocksdb.Options;
import org.rocksdb.RocksDB;
import org.rocksdb.RocksDBException;
import org.rocksdb.VectorMemTableConfig;
import org.rocksdb.WriteBatch;
import org.rocksdb.WriteOptions;

/** RocksDB, set up for a bulk load: no log, vector memtables and one compaction. Its index and filters lie outside its cache. */
final class RocksContender implements IcffRace.Contender {
    private final Path folder;
    private final long cacheBytes;
    private @Nullable Cache cache;
    private @Nullable RocksDB database;

    RocksContender(Path folder, long cacheBytes) {
        RocksDB.loadLibrary();
        this.folder = folder;
        this.cacheBytes = cacheBytes;
    }

    private Options options() {
        close();
        cache = new LRUCache(cacheBytes);
        return new Options()
                .setCreateIfMissing(true)
                .setCompressionType(CompressionType.LZ4_COMPRESSION)
                .setTableFormatConfig(new BlockBasedTableConfig()
                        .setBlockSize(4096)
                        .setFilterPolicy(new BloomFilter(10))
                        .setBlockCache(cache));
    }

    @Override
    public void build(long records) throws RocksDBException {
        try (Options options = options()
                        .prepareForBulkLoad()
                        .setMemTableConfig(new VectorMemTableConfig())
                        .setAllowConcurrentMemtableWrite(false)
                        .setWriteBufferSize(256 << 20)
                        .setMaxSubcompactions(IcffRace.THREADS);
                RocksDB loading = RocksDB.open(options, folder.toString());
                WriteOptions unlogged = new WriteOptions().setDisableWAL(true)) {
            IcffRace.inBatches(0, records, (_, from, count) -> {
                byte[] key = new byte[IcffRace.KEY_BYTES];
                byte[] record = new byte[IcffRace.RECORD_BYTES];
                try (WriteBatch batch = new WriteBatch()) {
                    for (long number = from; number < from + count; number++) {
                        IcffRace.key(number, key);
                        IcffRace.record(number, record);
                        batch.put(key, record);
                    }
                    loading.write(unlogged, batch);
                }
            });
            loading.compactRange();
        }
    }

    @Override
    public void open() throws RocksDBException {
        database = RocksDB.openReadOnly(options(), folder.toString());
    }

    @Override
    public long find(int thread, byte[][] keys) throws RocksDBException {
        long digest = 0;
        for (byte[] record : requireNonNull(database).multiGetAsList(Arrays.asList(keys))) {
            if (record != null)
                digest += IcffRace.digest(
                        ByteBuffer.wrap(record).order(ByteOrder.LITTLE_ENDIAN).getLong(3));
        }
        return digest;
    }

    @Override
    public void close() {
        if (database != null) database.close();
        if (cache != null) cache.close();
    }
}
