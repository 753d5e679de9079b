/** From a YAML plan to a checked graph. */
@NullMarked
package dev.abovo.compiler;

import org.jspecify.annotations.NullMarked;
