/** COBOL copybooks, which become DML, and the framing of mainframe records. */
@NullMarked
package dev.abovo.formats.cobol;

import org.jspecify.annotations.NullMarked;
