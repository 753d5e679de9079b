/** Parquet, with pages decoded off the heap and on all workers. The metadata classes and the codecs are libraries'. */
@NullMarked
package dev.abovo.formats.parquet;

import org.jspecify.annotations.NullMarked;
