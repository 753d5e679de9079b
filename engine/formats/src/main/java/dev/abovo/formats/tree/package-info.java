/** What JSON and XML share. A tree is null, a String, a {@link dev.abovo.formats.tree.Numeral}, a List of trees, or a Map of them by name. */
@NullMarked
package dev.abovo.formats.tree;

import org.jspecify.annotations.NullMarked;
