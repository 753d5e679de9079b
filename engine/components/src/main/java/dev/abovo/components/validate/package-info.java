/** The components that check records, and compare flows. */
@NullMarked
package dev.abovo.components.validate;

import org.jspecify.annotations.NullMarked;
