/** The component that makes several records from one. */
@NullMarked
package dev.abovo.components.normalize;

import org.jspecify.annotations.NullMarked;
