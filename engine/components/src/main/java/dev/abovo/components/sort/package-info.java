/** The components that put records in order, or rely on their order. */
@NullMarked
package dev.abovo.components.sort;

import org.jspecify.annotations.NullMarked;
