/** Which source fields and rules each output field comes from. It may name a source that cannot matter, but misses none. */
@NullMarked
package dev.abovo.compiler.lineage;

import org.jspecify.annotations.NullMarked;
