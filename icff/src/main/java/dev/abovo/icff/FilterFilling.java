package dev.abovo.icff;

import dev.abovo.memory.Block;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * The making of a {@link SharedFilter}, which any number of threads can join. Each takes a piece of the fingerprints at a
 * time, groups it by the stripe of the filter that it sets, and adds each group under that stripe's lock.
 */
final class FilterFilling {
    private static final int PIECE = 16 << 10;
    private static final int STRIPE_BITS = 6;

    private record Piece(long fingerprints, int count) {}

    private final Block filter;
    /** A stripe's bytes are this power of two, and so a whole number of buckets. */
    private final int stripeShift;

    private final List<Stripe> stripes = new ArrayList<>();
    private final Iterator<Piece> pieces;
    private final AtomicLong missing;

    FilterFilling(List<SortedTable> tables, long keys, Block filter) {
        this.filter = filter;
        stripeShift = Long.SIZE - Long.numberOfLeadingZeros(filter.size() - 1 >> STRIPE_BITS | BloomFilter.BUCKET - 1);
        for (long start = 0; start < filter.size(); start += 1L << stripeShift) stripes.add(new Stripe(start));
        List<Piece> all = new ArrayList<>();
        for (SortedTable table : tables) {
            for (long from = 0; from < table.fingerprintCount(); from += PIECE)
                all.add(new Piece(
                        table.fingerprints() + 4 * from, (int) Math.min(PIECE, table.fingerprintCount() - from)));
        }
        pieces = all.iterator();
        missing = new AtomicLong(keys);
    }

    boolean isDone() {
        return missing.get() == 0;
    }

    /** Adds pieces until none is left to take. Other threads may then still be adding theirs. */
    void help(Scratch scratch) {
        Piece piece = claim();
        if (piece == null) return;
        try (Scratch own = scratch.sibling()) {
            long hashes = own.column(PIECE);
            for (; piece != null; piece = claim()) add(piece, hashes);
        }
    }

    private synchronized @Nullable Piece claim() {
        return pieces.hasNext() ? pieces.next() : null;
    }

    private void add(Piece piece, long hashes) {
        int[] starts = group(piece, hashes);
        // Threads that all began at the same stripe would queue behind each other.
        int first = ThreadLocalRandom.current().nextInt(stripes.size());
        for (int i = 0; i < stripes.size(); i++) {
            int stripe = (first + i) % stripes.size();
            stripes.get(stripe).add(hashes, starts[stripe], starts[stripe + 1]);
        }
        missing.addAndGet(-piece.count());
    }

    /** Puts a piece's hashes in a column, a stripe after another. Returns where each stripe starts, and the last ends. */
    private int[] group(Piece piece, long hashes) {
        int[] bounds = new int[stripes.size() + 1];
        for (int i = 0; i < piece.count(); i++) bounds[stripeOf(hash(piece, i))]++;
        for (int stripe = 1; stripe < bounds.length; stripe++) bounds[stripe] += bounds[stripe - 1];
        for (int i = 0; i < piece.count(); i++) {
            long hash = hash(piece, i);
            Mem.setWord(hashes, --bounds[stripeOf(hash)], hash);
        }
        return bounds;
    }

    private static long hash(Piece piece, int index) {
        return SharedFilter.spread(Mem.getInt(piece.fingerprints() + 4L * index));
    }

    private int stripeOf(long hash) {
        return (int) (BloomFilter.offset(hash, filter.size()) >>> stripeShift);
    }

    private final class Stripe {
        private final long start;
        private boolean zeroed;

        Stripe(long start) {
            this.start = start;
        }

        synchronized void add(long hashes, int from, int to) {
            if (!zeroed) Mem.fill(filter.address() + start, Math.min(1L << stripeShift, filter.size() - start), 0);
            zeroed = true;
            BloomFilter.addAll(filter.address(), filter.size(), hashes, from, to);
        }
    }
}
