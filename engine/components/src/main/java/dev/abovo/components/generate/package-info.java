/** The components that make records from nothing. */
@NullMarked
package dev.abovo.components.generate;

import org.jspecify.annotations.NullMarked;
