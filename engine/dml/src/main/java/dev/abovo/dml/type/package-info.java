/** The types of DML: what a field holds, and how it is stored. */
@NullMarked
package dev.abovo.dml.type;

import org.jspecify.annotations.NullMarked;
