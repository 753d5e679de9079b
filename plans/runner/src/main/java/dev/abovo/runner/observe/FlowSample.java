package dev.abovo.runner.observe;

import dev.abovo.memory.Batch;
import dev.abovo.runtime.Tap;
import dev.abovo.runtime.Worker;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.Function;

/** Keeps a few of the records that pass a port, as text. Each record has a rank, and those of the lowest stay. */
public final class FlowSample implements Tap {
    private static final int MAX_CELL_CHARS = 400;

    private record Kept(long ordinal, List<String> cells) {}

    private final int size;
    private final boolean takesFirst;
    private final Function<Batch, List<String>> cells;
    private final NavigableMap<Long, Kept> byRank = new TreeMap<>();
    private volatile long worstRank = Long.MAX_VALUE;

    private FlowSample(int size, boolean takesFirst, Function<Batch, List<String>> cells) {
        this.size = size;
        this.takesFirst = takesFirst;
        this.cells = cells;
    }

    /** Records from all over the flow, each as likely as another. The function is given batches of one record. */
    public static FlowSample spread(int size, Function<Batch, List<String>> cells) {
        return new FlowSample(size, false, cells);
    }

    /** The first records to arrive, after which no more are made on its account. */
    public static FlowSample first(int size, Function<Batch, List<String>> cells) {
        return new FlowSample(size, true, cells);
    }

    @Override
    public boolean wantsRecords() {
        return !takesFirst || worstRank == Long.MAX_VALUE;
    }

    @Override
    public void see(Worker worker, Batch batch) {
        long first = worker.ordinals(batch.size());
        SplittableRandom dice = new SplittableRandom(first);
        for (int row = 0; row < batch.size(); row++) {
            long rank = takesFirst ? first + row : dice.nextLong();
            if (rank >= worstRank) continue;
            List<String> texts = cells.apply(batch.slice(row, row + 1, false));
            keep(rank, new Kept(first + row, texts.stream().map(FlowSample::cut).toList()));
        }
    }

    private static String cut(String text) {
        if (text.codePointCount(0, text.length()) <= MAX_CELL_CHARS) return text;
        return text.substring(0, text.offsetByCodePoints(0, MAX_CELL_CHARS)) + "…";
    }

    private synchronized void keep(long rank, Kept record) {
        byRank.put(rank, record);
        if (byRank.size() > size) byRank.pollLastEntry();
        if (byRank.size() == size) worstRank = byRank.lastKey();
    }

    /** In the order of the flow. */
    public synchronized List<List<String>> rows() {
        return byRank.values().stream()
                .sorted(Comparator.comparingLong(Kept::ordinal))
                .map(Kept::cells)
                .toList();
    }
}
