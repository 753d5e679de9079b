/** The command line, and what it reports. */
@NullMarked
package dev.abovo.runner;

import org.jspecify.annotations.NullMarked;
