/** Outside programs. */
@NullMarked
package dev.abovo.connectors.program;

import org.jspecify.annotations.NullMarked;
