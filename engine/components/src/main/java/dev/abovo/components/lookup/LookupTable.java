package dev.abovo.components.lookup;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.compile.Lookup;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.sortmerge.KeyPart;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A lookup as rules see it. While the plan is checked it notes what they need; in each phase it is then filled anew. */
final class LookupTable implements Lookup {
    private static final int FIRST_MATCHES = 16;
    private static final int MAX_MATCHES = 1024;

    /** A search is its identifier, whether it is for a range, and its two keys. */
    private static final int SEARCH_KEYS = 9;

    private final LookupKey key;
    private final KeyPart[] parts;
    private final boolean hasRecords;
    private final boolean saved;
    private final Demand needed = new Demand();
    private final Set<Use> uses = EnumSet.noneOf(Use.class);
    private volatile @Nullable LookupRun run;

    LookupTable(LookupKey key, boolean hasRecords, boolean saved) {
        this.key = key;
        this.hasRecords = hasRecords;
        this.saved = saved;
        parts = LookupKey.parts(key.format(), key.equal());
    }

    LookupKey key() {
        return key;
    }

    boolean isUsedFor(Use use) {
        return uses.contains(use);
    }

    /** How to hold records: with the fields that rules read, or with all if later runs will use them too. */
    RowLayout layout() {
        Demand kept = needed.copy();
        for (int field = 0; saved && field < format().size(); field++) kept.add(field);
        return new RowLayout(new RecordCodec(format()), kept, false);
    }

    /** Null while it is not complete. */
    void serve(@Nullable LookupRun current) {
        run = current;
    }

    private LookupRun run() {
        return requireNonNull(run, "a lookup was used before it was complete");
    }

    @Override
    public RecordType format() {
        return key.format();
    }

    @Override
    public List<FieldType> keyTypes() {
        return key.types();
    }

    @Override
    public void usedFor(Use use, Position position) {
        if (use != Use.TEMPLATE && use != Use.LOADED_RANGES && !hasRecords)
            throw position.error("a lookup-template has no records; pass what lookup_load gave as the first argument");
        if ((use == Use.RANGES || use == Use.LOADED_RANGES) && key.test() != null)
            throw position.error("a range needs a key without an interval or a regex");
        if (use == Use.RANGES && saved)
            throw position.error("a saved index serves no ranges; leave out 'index', or write the records to an ICFF");
        uses.add(use);
    }

    @Override
    public void needs(int field) {
        needed.add(field);
    }

    @Override
    public boolean isReady() {
        return run != null;
    }

    @Override
    public long recordBytes() {
        return run().recordBytes();
    }

    @Override
    public Scratch newScratch() {
        return run().newScratch();
    }

    @Override
    public Found find(Scratch scratch, long identifier, long[] values, int rows, boolean counted) {
        LookupRun current = run();
        long started = current.clock();
        Searchable table = current.table(identifier);
        long keys = key.searchKeys(scratch, parts, values, rows);
        long firsts = Columns.filled(scratch, Word.NULL, rows);
        long counts = scratch.zeroed(8L * rows);
        table.rows().find(scratch, keys, rows, firsts, counts, counted);
        for (long column : values) {
            if (Columns.contains(column, rows, Word.NULL)) missWhereNull(column, rows, firsts, counts);
        }
        current.count(counts, rows, started);
        return new Found(table.decoder().records(scratch, firsts, rows), counts);
    }

    private static void missWhereNull(long values, int rows, long firsts, long counts) {
        for (int row = 0; row < rows; row++) {
            if (Mem.word(values, row) != Word.NULL) continue;
            Mem.setWord(firsts, row, Word.NULL);
            Mem.setWord(counts, row, 0);
        }
    }

    @Override
    public long search(Scratch scratch, long identifier, long[] low, long @Nullable [] high) {
        if (hasNull(low) || (high != null && hasNull(high))) return Word.NULL;
        KeyPart[] given = high == null ? parts : Arrays.copyOf(parts, low.length);
        long first = keyOf(scratch, given, low);
        long last = high == null ? first : keyOf(scratch, given, high);
        if (high != null && Text.compare(ascending(scratch, given, low), ascending(scratch, given, high)) > 0)
            return Word.NULL;
        boolean descends = Text.compare(first, last) > 0;
        long start = scratch.allocate(SEARCH_KEYS + 2L * Rows.HEADER + Text.length(first) + Text.length(last));
        Mem.putLong(start, identifier);
        Mem.putByte(start + 8, high == null ? 0 : 1);
        return Text.of(
                scratch,
                start,
                Rows.append(Rows.append(start + SEARCH_KEYS, descends ? last : first), descends ? first : last)
                        - start);
    }

    private static boolean hasNull(long[] words) {
        for (long word : words) {
            if (word == Word.NULL) return true;
        }
        return false;
    }

    private long keyOf(Scratch scratch, KeyPart[] given, long[] words) {
        long[] columns = new long[words.length];
        for (int i = 0; i < words.length; i++) columns[i] = Columns.filled(scratch, words[i], 1);
        return Mem.word(key.searchKeys(scratch, given, columns, 1), 0);
    }

    private long ascending(Scratch scratch, KeyPart[] given, long[] words) {
        KeyPart[] rising = new KeyPart[given.length];
        for (int i = 0; i < rising.length; i++) rising[i] = new KeyPart(given[i].word(), false, given[i].collation());
        return keyOf(scratch, rising, words);
    }

    @Override
    public Matches open(Scratch scratch, long search) {
        long start = Text.address(search);
        long identifier = Mem.getLong(start);
        Searchable table = run().table(identifier);
        long low = Rows.at(scratch, start + SEARCH_KEYS);
        RowFinder.Hits hits = Mem.getByte(start + 8) == 0
                ? table.rows().matching(scratch, low)
                : table.rows().between(scratch, low, Rows.at(scratch, Rows.skip(start + SEARCH_KEYS)));
        return new Matches() {
            private int most = FIRST_MATCHES;

            @Override
            public @Nullable Batch next(Scratch into) {
                run().requireStill(identifier, table);
                long rows = into.column(most);
                int count = hits.read(into, rows, most);
                most = Math.min(MAX_MATCHES, 2 * most);
                return count == 0 ? null : table.decoder().records(into, rows, count);
            }

            @Override
            public long count(Scratch into) {
                LookupRun current = run();
                long started = current.clock();
                long count = hits.count(into);
                current.count(Columns.filled(into, count, 1), 1, started);
                return count;
            }
        };
    }

    @Override
    public long load(String path) {
        return run().files().load(path);
    }

    @Override
    public void unload(long identifier) {
        run().files().unload(identifier);
    }
}
