/** Indexed compressed flat files: sorted blocks in generations. It knows bytes, not DML. */
@NullMarked
package dev.abovo.icff;

import org.jspecify.annotations.NullMarked;
