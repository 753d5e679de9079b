/** The components whose records say which files to read or write. */
@NullMarked
package dev.abovo.components.files;

import org.jspecify.annotations.NullMarked;
