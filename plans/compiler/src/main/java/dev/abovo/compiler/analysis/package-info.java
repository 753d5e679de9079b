/** What can be said of a checked plan without running it. */
@NullMarked
package dev.abovo.compiler.analysis;

import org.jspecify.annotations.NullMarked;
