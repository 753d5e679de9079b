/** SAS data sets, which the Parso library decodes. */
@NullMarked
package dev.abovo.formats.sas;

import org.jspecify.annotations.NullMarked;
