package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The searches of one routine on one batch. It supplies the columns of their records, and keeps their cursors. */
final class Probes implements AutoCloseable {
    static final long NOT_LOADED = -1;

    // In place of the address of a cursor that lasts between records.
    static final long UNWALKED = -1;
    static final long UNCARRIED = 0;

    private final List<LookupSite> sites;
    private final Routine.Arguments arguments;
    private final Scratch scratch;
    private final int rows;
    private final @Nullable Answers[] answers;
    private final IdentityHashMap<Lookup, Walk> walks = new IdentityHashMap<>();
    private final long[] passed;

    Probes(List<LookupSite> sites, Routine.Arguments arguments) {
        this.sites = sites;
        this.arguments = arguments;
        scratch = arguments.batches().getFirst().scratch();
        rows = arguments.batches().getFirst().size();
        answers = new Answers[sites.size()];
        int most = 0;
        for (LookupSite site : sites) most = Math.max(most, site.values());
        passed = new long[1 + most];
    }

    /** One site's results for the batch. Those of a search that is made row by row are filled in as it goes. */
    private static final class Answers {
        final Map<String, Long> splits = new HashMap<>();
        final Map<Integer, RecordError> failures = new HashMap<>();
        final Map<String, Long> columns = new HashMap<>();
        final List<Slot> slots = new ArrayList<>();
        long[] addresses = {};
        long counts;

        @Nullable
        Batch records;
    }

    private Answers answers(int number) {
        Answers known = answers[number];
        if (known != null) return known;
        Answers made = new Answers();
        LookupSite site = sites.get(number);
        if (site.keys() == null) {
            made.counts = scratch.column(rows);
        } else {
            Routine.Outcome keys = site.keys().run(arguments, this);
            for (Routine.Failure failure : keys.failures()) {
                made.failures.put(failure.row(), failure.error());
                for (long column : keys.outputs()) Mem.setWord(column, failure.row(), Word.NULL);
            }
            Lookup.Found found = site.lookup()
                    .find(
                            scratch,
                            Lookup.OWN,
                            keys.outputs(),
                            rows,
                            site.counted().get());
            made.records = found.first();
            made.counts = found.counts();
            for (int row : made.failures.keySet()) Mem.setWord(made.counts, row, Word.BAD);
        }
        answers[number] = made;
        return made;
    }

    /** The column of a slot whose input is a site's. */
    long column(Slot slot) {
        Answers site = answers(LookupSite.input(slot.input()));
        if (slot.use() == Slot.Use.EXTRA) return site.counts;
        if (site.records != null) return slot.of(site.records, site.splits);
        // The message for a value that is not valid shows its bytes.
        if (slot.use() == Slot.Use.VALUES && slot.field().field().type().kind().word() == Word.NUMBER)
            column(slot.stored());
        return site.columns.computeIfAbsent(slot.identity(), _ -> {
            site.slots.add(slot);
            site.addresses = Arrays.copyOf(site.addresses, site.slots.size());
            long address = scratch.column(rows);
            site.addresses[site.slots.size() - 1] = address;
            return address;
        });
    }

    RecordError failure(int site, int row) {
        return requireNonNull(answers(site).failures.get(row));
    }

    /** The identifier comes first, and then the values. */
    void pass(int index, long word) {
        passed[index] = word;
    }

    /** Searches for one row, or only starts a walk if the search was made ahead. */
    void search(Kernel kernel, int number, long state, boolean takesRecord) {
        LookupSite site = sites.get(number);
        Walk walk = walks.computeIfAbsent(site.lookup(), Walk::new);
        long identifier = !site.loaded() ? Lookup.OWN : passed[0] == Lookup.OWN ? NOT_LOADED : passed[0];
        if (site.search() == LookupSite.Search.NEXT) {
            if (state != UNCARRIED) walk.resume(Mem.getLong(state));
            takeNext(kernel, number, walk);
        } else {
            if (state != UNWALKED || site.search() == LookupSite.Search.RANGE) walk.start(site, identifier, passed);
            if (site.keys() == null) searchNow(kernel, number, walk, identifier, state != UNWALKED, takesRecord);
        }
        if (state != UNWALKED && state != UNCARRIED)
            kernel.writeText(state, walk.place(requireNonNull(kernel.scratch)), 1);
    }

    private void searchNow(Kernel kernel, int number, Walk walk, long identifier, boolean walked, boolean takesRecord) {
        LookupSite site = sites.get(number);
        if (takesRecord && (walked || site.search() == LookupSite.Search.RANGE)) {
            takeNext(kernel, number, walk);
        } else if (site.search() == LookupSite.Search.RANGE) {
            Mem.setWord(answers(number).counts, kernel.row, walk.count());
        } else {
            Scratch memory = walk.chunk();
            long[] keys = new long[site.values()];
            for (int i = 0; i < keys.length; i++) keys[i] = Columns.filled(memory, passed[1 + i], 1);
            Lookup.Found found = site.lookup()
                    .find(memory, identifier, keys, 1, site.counted().get());
            answer(kernel, number, found.first(), new HashMap<>(), 0, Mem.word(found.counts(), 0));
        }
    }

    private void takeNext(Kernel kernel, int number, Walk walk) {
        boolean found = walk.advance();
        answer(kernel, number, walk.batch, walk.splits, walk.index, found ? 1 : 0);
    }

    /** Copies the fields that the rules read, since the search's own memory is soon used again. */
    private void answer(
            Kernel kernel, int number, @Nullable Batch records, Map<String, Long> splits, int index, long count) {
        Answers site = answers(number);
        Mem.setWord(site.counts, kernel.row, count);
        for (int i = 0; i < site.addresses.length; i++) {
            Slot slot = site.slots.get(i);
            Word word = slot.use() == Slot.Use.STORED
                    ? Word.TEXT
                    : slot.field().field().type().kind().word();
            long value = count == 0 || records == null
                    ? Word.NULL
                    : word.copy(requireNonNull(kernel.scratch), Mem.word(slot.of(records, splits), index));
            Mem.setWord(site.addresses[i], kernel.row, value);
        }
    }

    @Override
    public void close() {
        for (Walk walk : walks.values()) walk.close();
    }

    /** The latest search of one lookup, and how many of its matches the rules have taken. */
    private static final class Walk implements AutoCloseable {
        private final Lookup lookup;
        private final Scratch memory;
        private final Scratch chunk;
        private final Map<String, Long> splits = new HashMap<>();
        private long search = Word.NULL;
        private long taken;
        private Lookup.@Nullable Matches matches;
        private @Nullable Batch batch;
        private int index;

        Walk(Lookup lookup) {
            this.lookup = lookup;
            memory = lookup.newScratch();
            chunk = lookup.newScratch();
        }

        /** Memory in place of the matches at hand. */
        Scratch chunk() {
            chunk.reset();
            splits.clear();
            batch = null;
            return chunk;
        }

        private void reset() {
            memory.reset();
            search = Word.NULL;
            matches = null;
            batch = null;
            taken = 0;
        }

        void start(LookupSite site, long identifier, long[] passed) {
            reset();
            int count = site.search() == LookupSite.Search.RANGE ? site.values() / 2 : site.values();
            search = lookup.search(
                    memory,
                    identifier,
                    Arrays.copyOfRange(passed, 1, 1 + count),
                    site.search() == LookupSite.Search.RANGE
                            ? Arrays.copyOfRange(passed, 1 + count, 1 + 2 * count)
                            : null);
        }

        long count() {
            return search == Word.NULL ? 0 : lookup.open(memory, search).count(chunk());
        }

        /** A text for a global: the number taken, and then the search. */
        long place(Scratch into) {
            if (search == Word.NULL) return search;
            long at = into.allocate(8L + Text.length(search));
            Mem.putLong(at, taken);
            Mem.copy(Text.address(search), at + 8, Text.length(search));
            return Text.of(into, at, 8L + Text.length(search));
        }

        /** Goes to such a place, unless it is there. */
        void resume(long place) {
            if (place == 0 || place == Word.NULL) {
                reset();
                return;
            }
            long at = Text.address(place);
            int length = Text.length(place) - 8;
            if (search != Word.NULL
                    && taken == Mem.getLong(at)
                    && length == Text.length(search)
                    && Text.equal(at + 8, Text.address(search), length)) return;
            reset();
            search = Text.copy(memory, Text.of(memory, at + 8, length));
            for (long left = Mem.getLong(at); left > 0; left--) advance();
        }

        boolean advance() {
            if (search == Word.NULL) return false;
            if (batch == null || ++index == batch.size()) {
                if (matches == null) matches = lookup.open(memory, search);
                batch = matches.next(chunk());
                index = 0;
            }
            if (batch == null) search = Word.NULL;
            taken++;
            return batch != null;
        }

        @Override
        public void close() {
            memory.close();
            chunk.close();
        }
    }
}
