/** The transitive closure of a flow of links. */
@NullMarked
package dev.abovo.components.closure;

import org.jspecify.annotations.NullMarked;
