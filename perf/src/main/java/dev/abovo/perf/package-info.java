/** Benchmarks: of kernels with JMH, and of whole jobs against DuckDB and GNU sort. */
@NullMarked
package dev.abovo.perf;

import org.jspecify.annotations.NullMarked;
