/** The HTML page of a plan or a run. It is one file, and has no script. */
@NullMarked
package dev.abovo.runner.page;

import org.jspecify.annotations.NullMarked;
