/** Lookup files, and ICFFs as datasets. */
@NullMarked
package dev.abovo.components.lookup;

import org.jspecify.annotations.NullMarked;
