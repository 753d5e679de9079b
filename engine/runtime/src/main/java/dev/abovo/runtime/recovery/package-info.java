/** A job's folder and journal: commit records, resuming, and rolling back. */
@NullMarked
package dev.abovo.runtime.recovery;

import org.jspecify.annotations.NullMarked;
