/** The grammar of DML and XFR, from text to syntax trees. */
@NullMarked
package dev.abovo.dml.syntax;

import org.jspecify.annotations.NullMarked;
