/** Components on the logs of others. */
@NullMarked
package dev.abovo.components.log;

import org.jspecify.annotations.NullMarked;
