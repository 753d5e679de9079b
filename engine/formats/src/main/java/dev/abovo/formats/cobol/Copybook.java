package dev.abovo.formats.cobol;

import dev.abovo.dml.source.SourceText;
import java.nio.charset.Charset;
import java.util.Locale;

/**
 * A COBOL copybook, translated to DML.
 *
 * @param most the bytes of the longest record
 * @param least those of the shortest, where a record may end within a union
 */
public record Copybook(String dml, int least, int most) {
    /** What a table that has fewer items than it could does with the room for the rest. */
    public enum Spare {
        /** There is none. */
        NONE,
        /** It follows the table. */
        IN_PLACE,
        /** It ends the record. */
        AT_END
    }

    public record Options(Charset charset, Spare spare, boolean ibmFloats) {}

    public static boolean isNamed(String file) {
        return file.strip().toLowerCase(Locale.ROOT).matches(".*\\.(cpy|cbl|cob)");
    }

    /** Throws {@link PlanError}. */
    public static Copybook translate(SourceText source, Options options) {
        return new Translator(options).translate(CopybookParser.parse(source));
    }
}
