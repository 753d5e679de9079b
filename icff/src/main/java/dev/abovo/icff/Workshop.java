package dev.abovo.icff;

import dev.abovo.memory.Ledger;
import dev.abovo.memory.SpillArea;

/**
 * What writing a file takes.
 *
 * @param memory how much of the ledger it may use
 * @param batchRows about how many rows a thread takes at a time
 */
public record Workshop(Ledger ledger, long memory, SpillArea spillArea, Crew crew, int batchRows) {}
