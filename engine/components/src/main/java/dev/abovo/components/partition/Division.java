package dev.abovo.components.partition;

import dev.abovo.components.Key;
import dev.abovo.runtime.Operator;
import java.util.List;

/**
 * How an operator's input may be cut into shares, each for an instance of its own. Their results, one after another, must
 * be the result of a single instance.
 */
public sealed interface Division {
    Division NONE = new None();
    Division ANYWHERE = new Anywhere();

    record None() implements Division {}

    /** What becomes of a record depends on that record alone. */
    record Anywhere() implements Division {}

    /** Records with equal keys must meet, and the results may come in any order. There is a key for each input. */
    record ByHash(List<Key> keys) implements Division {}

    /** It sorts on the key, so each share is a range of that. */
    record Sorts(Key key) implements Division {}

    /** Where its inputs are known to be sorted on these keys, they may be cut between one key and the next. */
    record BetweenKeys(List<Key> keys) implements Division {}

    /** It reads files, which may be read in slices. */
    non-sealed interface ByFiles extends Division {
        /** Whether some of the files lie on one host's own disk. */
        boolean isHosted();

        /** Finds the files, in place of the operator's start. */
        void open();

        /** All that there is to read, in order, in slices of about so many bytes. */
        List<FileSlice> slices(long bytes);

        /** An operator in place of the whole one, which reads a single slice. */
        Operator reading(FileSlice slice);
    }
}
