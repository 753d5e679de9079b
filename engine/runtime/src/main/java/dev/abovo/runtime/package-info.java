/** Runs a checked graph: workers, morsels, ports and tracking. It knows no component by name. */
@NullMarked
package dev.abovo.runtime;

import org.jspecify.annotations.NullMarked;
