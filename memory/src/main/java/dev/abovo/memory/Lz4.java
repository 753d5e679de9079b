package dev.abovo.memory;

import io.airlift.compress.v3.lz4.Lz4Compressor;
import io.airlift.compress.v3.lz4.Lz4Decompressor;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** Compresses pages and blocks. It stands apart, so that only a job that compresses loads the library. */
public final class Lz4 {
    /** Each holds native memory that only the collector would free, outside the ledger, so they are reused. */
    private final Queue<Lz4Compressor> idle = new ConcurrentLinkedQueue<>();

    public int compress(long from, int length, long to, long room) {
        Lz4Compressor compressor = Objects.requireNonNullElseGet(idle.poll(), Lz4Compressor::create);
        int compressed = compressor.compress(Mem.segment(from, length), Mem.segment(to, room));
        idle.add(compressor);
        return compressed;
    }

    public static void decompress(long from, int length, long to, int fullLength) {
        Lz4Decompressor.create().decompress(Mem.segment(from, length), Mem.segment(to, fullLength));
    }
}
