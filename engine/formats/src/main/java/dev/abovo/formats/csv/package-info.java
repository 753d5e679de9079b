/** CSV and TSV, with the quoting of RFC 4180. */
@NullMarked
package dev.abovo.formats.csv;

import org.jspecify.annotations.NullMarked;
