/** The components that read and write files. */
@NullMarked
package dev.abovo.components.dataset;

import org.jspecify.annotations.NullMarked;
