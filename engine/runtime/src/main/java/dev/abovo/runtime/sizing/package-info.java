/** Predictions of a job's memory, spill and time. */
@NullMarked
package dev.abovo.runtime.sizing;

import org.jspecify.annotations.NullMarked;
