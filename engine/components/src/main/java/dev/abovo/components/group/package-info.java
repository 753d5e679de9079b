/** Rollup and scan: the ways in which records find their group, and what is folded into it. */
@NullMarked
package dev.abovo.components.group;

import org.jspecify.annotations.NullMarked;
