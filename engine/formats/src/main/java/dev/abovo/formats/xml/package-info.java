/** XML, read as a stream and without external entities. */
@NullMarked
package dev.abovo.formats.xml;

import org.jspecify.annotations.NullMarked;
