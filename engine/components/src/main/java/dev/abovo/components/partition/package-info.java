/** Partitioners, departitioners, and the exchanges that the planner adds before keyed components. */
@NullMarked
package dev.abovo.components.partition;

import org.jspecify.annotations.NullMarked;
