/** Normalised keys, sorted runs and their merge. This module knows bytes, and nothing of DML. */
@NullMarked
package dev.abovo.sortmerge;

import org.jspecify.annotations.NullMarked;
