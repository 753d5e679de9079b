/** What Parquet and Arrow share: their types, and the conversion of their values to and from words. */
@NullMarked
package dev.abovo.formats.columnar;

import org.jspecify.annotations.NullMarked;
