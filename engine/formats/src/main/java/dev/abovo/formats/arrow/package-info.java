/** Arrow's columnar layout and its IPC formats. {@link dev.abovo.formats.arrow.ArrowImport} and {@link dev.abovo.formats.arrow.ArrowExport} convert between batches and plain buffers, and know nothing of files. */
@NullMarked
package dev.abovo.formats.arrow;

import org.jspecify.annotations.NullMarked;
