package dev.abovo.dml.compile;

import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * One search in a routine. Its record is one more input, with a negative number, and its count an extra column of that input.
 *
 * @param keys for a search that is made for the whole batch before the rules run, what gives its key; null for one that is
 *     made where the rules reach it
 */
record LookupSite(
        Lookup lookup,
        Search search,
        int values,
        boolean loaded,
        @Nullable Routine keys,
        AtomicBoolean counted) {
    enum Search {
        KEY,
        RANGE,
        NEXT
    }

    static int input(int site) {
        return -1 - site;
    }
}
