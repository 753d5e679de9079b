package dev.abovo.runtime;

import dev.abovo.sortmerge.Collation;

/** One field of a key, by its number in a format. */
public record KeyField(int field, boolean descending, Collation collation) {
    /** Whether the same values count as equal in both. */
    public boolean groupsLike(KeyField other) {
        return field == other.field && collation == other.collation;
    }

    boolean ordersLike(KeyField other) {
        return groupsLike(other) && descending == other.descending;
    }
}
