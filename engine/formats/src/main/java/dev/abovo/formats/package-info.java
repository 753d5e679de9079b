/** Bytes to batches and back, for records that DML describes. */
@NullMarked
package dev.abovo.formats;

import org.jspecify.annotations.NullMarked;
