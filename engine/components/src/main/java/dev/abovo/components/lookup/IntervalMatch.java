package dev.abovo.components.lookup;

import dev.abovo.components.Key;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.sortmerge.KeyPart;
import dev.abovo.sortmerge.Keys;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Matches a value that lies between two fields, of which one that is NULL sets no bound. Rows are sorted by their top,
 * so that unless intervals overlap only the first that reaches the value can hold it.
 *
 * <p>A row is its ordinal, its bottom as a key like its top's, and its record.
 */
record IntervalMatch(
        RecordType format, KeyPart[] parts, Key bottom, Key top, boolean bottomExcluded, boolean topExcluded)
        implements LookupKey.FieldTest {
    private static final PinnedText BOUNDED = new PinnedText(new byte[] {0});
    private static final PinnedText UNBOUNDED = new PinnedText(new byte[] {1});

    @Override
    public Key fields() {
        return Key.of(format, List.of(bottom.fields().getFirst(), top.fields().getFirst()));
    }

    private static long bound(Scratch scratch, long key) {
        return LookupKey.join(scratch, BOUNDED.text(), key);
    }

    @Override
    public long sortKeys(Batch batch, long prefixes) {
        Scratch scratch = batch.scratch();
        long keys = top.of(batch);
        for (int row = 0; row < batch.size(); row++) {
            long end = top.hasNull(batch, row) ? UNBOUNDED.text() : bound(scratch, Mem.word(keys, row));
            Mem.setWord(keys, row, LookupKey.join(scratch, Mem.word(prefixes, row), end));
        }
        return keys;
    }

    @Override
    public long rows(Batch batch, long prefixes, long ordinals, long records) {
        Scratch scratch = batch.scratch();
        long rows = bottom.of(batch);
        for (int row = 0; row < batch.size(); row++) {
            long start = LookupKey.join(scratch, Mem.word(prefixes, row), bound(scratch, Mem.word(rows, row)));
            long record = Mem.word(records, row);
            long at = scratch.allocate(8 + 2L * Rows.HEADER + Text.length(start) + Text.length(record));
            Mem.putLong(at, Mem.word(ordinals, row));
            Mem.setWord(rows, row, Text.of(scratch, at, Rows.append(Rows.append(at + 8, start), record) - at));
        }
        return rows;
    }

    @Override
    public long probes(Scratch scratch, long values, int rows) {
        long keys = Keys.build(scratch, parts, new long[] {values}, rows);
        for (int row = 0; row < rows; row++) Mem.setWord(keys, row, bound(scratch, Mem.word(keys, row)));
        return keys;
    }

    private static long bottomOf(Scratch scratch, long row) {
        return Rows.at(scratch, Text.address(row) + 8);
    }

    private boolean overlap(IcffRows all, Grant grant) {
        AtomicBoolean overlap = new AtomicBoolean();
        try (Scratch memory = new Scratch(grant)) {
            long[] previous = {Word.NULL};
            all.forEach(grant, (scratch, key, row) -> {
                if (previous[0] != Word.NULL
                        && Text.compare(bottomOf(scratch, row), previous[0]) < (bottomExcluded || topExcluded ? 0 : 1))
                    overlap.set(true);
                memory.reset();
                previous[0] = Text.copy(memory, key);
            });
        }
        return overlap.get();
    }

    @Override
    public RowFinder over(IcffRows all, RowFinder sorted, Grant grant) {
        int candidates = overlap(all, grant) ? Integer.MAX_VALUE : 1;
        return (scratch, key) -> {
            long value = LookupKey.bodyOf(scratch, key);
            // No key continues another, so one more byte passes only the equal ones.
            long low = topExcluded ? LookupKey.join(scratch, value, BOUNDED.text()) : value;
            RowFinder.Hits reaching = sorted.between(scratch, low, LookupKey.prefixOf(scratch, key));
            List<Long> found = new ArrayList<>(1);
            long column = scratch.column(1);
            for (int seen = 0; seen < candidates && reaching.read(scratch, column, 1) > 0; seen++) {
                if (Text.compare(bottomOf(scratch, Mem.word(column, 0)), value) < (bottomExcluded ? 0 : 1))
                    found.add(Mem.word(column, 0));
            }
            found.sort(Comparator.comparingLong(row -> Mem.getLong(Text.address(row))));
            found.replaceAll(row -> Rows.at(scratch, Rows.skip(Text.address(row) + 8)));
            return RowFinder.Hits.of(found);
        };
    }
}
