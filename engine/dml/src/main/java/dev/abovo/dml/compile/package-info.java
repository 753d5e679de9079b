/** Checks the types of parsed DML, and compiles it to bytecode that runs over batches. */
@NullMarked
package dev.abovo.dml.compile;

import org.jspecify.annotations.NullMarked;
