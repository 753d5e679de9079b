package dev.abovo.memory;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Pages of texts: in memory while the grant has room, and on disk after that. */
public final class RowStore implements AutoCloseable {
    private final Grant grant;
    private final SpillFile file;
    private final AtomicLong added = new AtomicLong();
    private final Map<Page, Block> resident = new ConcurrentHashMap<>();

    public RowStore(Grant grant, SpillArea area) {
        this.grant = grant;
        file = new SpillFile(area, 0);
        grant.spillsAs((limit, growth) -> Math.max(0, (long) (added.get() * growth.overall()) - limit));
    }

    public Page add(long texts, int rows) {
        Block block = grant.allocate(Rows.room(texts, rows));
        int length = Math.toIntExact(Rows.appendAll(block.address(), texts, rows) - block.address());
        added.addAndGet(block.size());
        if (grant.hasRoom(0)) {
            Page page = Page.resident(block.address(), length, rows);
            resident.put(page, block);
            return page;
        }
        try (block;
                SpillFile.Writer writer = file.writer(grant, length)) {
            Page page = writer.write(block.address(), length, rows);
            writer.flush();
            return page;
        }
    }

    /** The page's texts, as a column. */
    public long load(Page page, Scratch scratch) {
        long texts = scratch.column(page.rows());
        Rows.split(scratch, file.read(page, scratch), page.rows(), texts);
        return texts;
    }

    public void free(Page page) {
        Block block = resident.remove(page);
        if (block != null) block.close();
    }

    /** Closes the spill file. The grant's owner frees the memory. */
    @Override
    public void close() {
        file.close();
    }
}
