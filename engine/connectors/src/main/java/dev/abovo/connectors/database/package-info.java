/** Databases, through JDBC and PostgreSQL's COPY. Start at {@code Session}. */
@NullMarked
package dev.abovo.connectors.database;

import org.jspecify.annotations.NullMarked;
