package dev.abovo.dml.compile;

import dev.abovo.memory.Cells;

/**
 * What one component remembers between records: the count of {@code next_in_sequence}, then its global variables.
 *
 * @param stride the distance between the sets of two partitions; zero if there is only one
 */
public record Globals(long address, long stride, Cells cells) {}
