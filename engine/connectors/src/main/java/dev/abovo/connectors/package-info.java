/** Components that reach outside the job: databases, file transfer and other programs. */
@NullMarked
package dev.abovo.connectors;

import org.jspecify.annotations.NullMarked;
