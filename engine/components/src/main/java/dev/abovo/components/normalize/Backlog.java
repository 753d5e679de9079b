package dev.abovo.components.normalize;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Subset;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.RowStore;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Wiring;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One worker's outputs that cannot be sent yet, each with the row that it was made from. They spill if need be. */
final class Backlog {
    private static final Word[] ROW_AND_RECORD = {Word.PLAIN, Word.TEXT};
    private static final int PAGE_ROWS = 4096;

    private final Wiring wiring;
    private final Grant pageGrant;
    private final RowLayout layout;
    private final Scratch scratch;
    private final List<Page> pages = new ArrayList<>();
    private @Nullable RowStore store;

    // The page that is being filled.
    private long texts;
    private int count;
    private long bytes;

    Backlog(Wiring wiring, Grant working, Grant pageGrant) {
        this.wiring = wiring;
        this.pageGrant = pageGrant;
        layout = RowSorter.layoutFor(wiring.port("out"));
        scratch = wiring.job().newScratch(working);
        wiring.whenFinished(this::closeStore);
    }

    void add(Subset records) {
        long[] columns = {records.rows(), layout.pack(records.batch())};
        long packed = Packing.pack(records.batch().scratch(), ROW_AND_RECORD, columns, records.size());
        for (int row = 0; row < records.size(); row++) {
            if (count == 0) texts = scratch.column(PAGE_ROWS);
            long text = Text.copy(scratch, Mem.word(packed, row));
            Mem.setWord(texts, count++, text);
            bytes += Text.length(text);
            if (count == PAGE_ROWS || bytes > wiring.job().options().morselBytes()) storePage();
        }
    }

    private void storePage() {
        if (store == null) store = new RowStore(pageGrant, wiring.job().spillArea());
        pages.add(store.add(texts, count));
        clear();
    }

    private void clear() {
        scratch.reset();
        count = 0;
        bytes = 0;
    }

    /** Hands over all that waits, in order, and forgets it. */
    void replay(Consumer<Subset> consumer) {
        if (count > 0 && !pages.isEmpty()) storePage();
        if (count > 0) send(texts, count, consumer);
        for (Page page : pages) {
            send(requireNonNull(store).load(page, scratch), page.rows(), consumer);
            store.free(page);
        }
        pages.clear();
        closeStore();
    }

    private void send(long packed, int rows, Consumer<Subset> consumer) {
        long[] columns = Packing.unpack(scratch, ROW_AND_RECORD, packed, rows);
        consumer.accept(new Subset(layout.unpack(scratch, columns[1], rows, false), columns[0], new long[0]));
        clear();
    }

    private void closeStore() {
        if (store != null) store.close();
        store = null;
    }
}
