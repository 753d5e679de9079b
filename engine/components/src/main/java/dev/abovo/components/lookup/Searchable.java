package dev.abovo.components.lookup;

import dev.abovo.formats.RecordCodec;
import dev.abovo.icff.BlockCache;
import dev.abovo.icff.Icff;
import dev.abovo.icff.Searcher;
import dev.abovo.memory.Batch;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;

/** Rows that can be searched, and the way to read them as records. */
record Searchable(RowFinder rows, Decoder decoder) {
    interface Decoder {
        /** A NULL row gives a record of NULLs. */
        Batch records(Scratch scratch, long rows, int count);
    }

    static Searchable packed(RowFinder rows, RowLayout layout) {
        return new Searchable(rows, (scratch, column, count) -> layout.unpack(scratch, column, count, false));
    }

    /** Searches an ICFF as it is. Throws {@link JobFailure} unless it has this format and key. */
    static Searchable inPlace(String name, Icff file, LookupKey key, BlockCache cache) {
        IcffFormat stored = IcffFormat.of(name, file.schema()).requireFormat(name, key.format());
        int number = key.test() == null ? stored.numberOf(key.equal()) : -1;
        if (number < 0)
            throw new JobFailure(name + " has no index on " + key.fields() + ", only on " + stored.keys()
                    + "; use one of those, or write it with 'secondary-keys'");
        RecordCodec codec = new RecordCodec(key.format());
        return new Searchable(
                new IcffRows(new Searcher(file, number, cache)),
                (scratch, column, count) -> codec.split(scratch, column, count, 0, false));
    }
}
