/** Off-heap memory under the max-core ledger, batches of columns, and the files that back them. */
@NullMarked
package dev.abovo.memory;

import org.jspecify.annotations.NullMarked;
