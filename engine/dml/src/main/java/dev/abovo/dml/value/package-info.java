/** What compiled DML calls at run time: arithmetic, codecs and the built-in functions, all on 64-bit words. */
@NullMarked
package dev.abovo.dml.value;

import org.jspecify.annotations.NullMarked;
