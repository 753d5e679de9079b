package dev.abovo.sortmerge;

import dev.abovo.memory.Word;

/** How one column of a key is ordered. */
public record KeyPart(Word word, boolean descending, Collation collation) {}
