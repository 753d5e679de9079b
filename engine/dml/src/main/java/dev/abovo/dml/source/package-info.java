/** Users' text, places in it, and mistakes found there. */
@NullMarked
package dev.abovo.dml.source;

import org.jspecify.annotations.NullMarked;
