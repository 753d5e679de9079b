/** The join: by hash while one side fits in memory, and otherwise by sorting and merging. */
@NullMarked
package dev.abovo.components.join;

import org.jspecify.annotations.NullMarked;
