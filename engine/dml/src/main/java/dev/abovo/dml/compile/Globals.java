package dev.abovo.dml.compile;

import dev.abovo.memory.Cells;

/** What one component remembers between records: the count of {@code next_in_sequence}, then its global variables. */
public record Globals(long address, Cells cells) {}
