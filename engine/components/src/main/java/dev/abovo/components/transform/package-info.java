/** The components that take one record at a time. */
@NullMarked
package dev.abovo.components.transform;

import org.jspecify.annotations.NullMarked;
