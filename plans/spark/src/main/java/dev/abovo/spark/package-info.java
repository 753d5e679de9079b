/** Runs a plan on an Apache Spark cluster. Start at {@link dev.abovo.spark.Placement}, and then {@link dev.abovo.spark.Dispatch}. */
@NullMarked
package dev.abovo.spark;

import org.jspecify.annotations.NullMarked;
