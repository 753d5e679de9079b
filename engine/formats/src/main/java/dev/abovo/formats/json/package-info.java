/** JSON Lines: an object on each line. */
@NullMarked
package dev.abovo.formats.json;

import org.jspecify.annotations.NullMarked;
