package dev.abovo.runtime;

import dev.abovo.sortmerge.Collation;

/**
 * One field of a key, by its number in a format.
 *
 * @param member the dotted path within that field, if it is a subrecord; otherwise empty
 */
public record KeyField(int field, String member, boolean descending, Collation collation) {
    public KeyField(int field, boolean descending, Collation collation) {
        this(field, "", descending, collation);
    }

    /** Whether the same values count as equal in both. */
    public boolean groupsLike(KeyField other) {
        return field == other.field
                && member.equals(other.member)
                && collation.forHashing() == other.collation.forHashing();
    }

    boolean ordersLike(KeyField other) {
        return groupsLike(other) && collation == other.collation && descending == other.descending;
    }
}
