/** Where results are stored: staged outputs and their atomic publication. */
@NullMarked
package dev.abovo.mfs;

import org.jspecify.annotations.NullMarked;
