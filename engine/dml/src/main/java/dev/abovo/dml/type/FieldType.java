package dev.abovo.dml.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The type of one value, with its storage.
 *
 * @param width in bytes, or {@link #VARIABLE}
 * @param delimiter the bytes that end a variable field, one per char; empty means a NUL on disk
 * @param scale the digits after a decimal's point, or {@link #ANY_SCALE}
 */
public record FieldType(
        Kind kind,
        int width,
        String delimiter,
        int scale,
        Set<Trait> traits,
        @Nullable DatePattern pattern,
        @Nullable FieldType element)
        implements DmlType {
    public static final int VARIABLE = -1;
    public static final int ANY_SCALE = -1;

    public static final FieldType STRING = unsized(Kind.STRING, null);
    public static final FieldType DECIMAL = unsized(Kind.DECIMAL, null);

    /** The type of whole numbers in expressions, which are as exact as decimals. */
    public static final FieldType INTEGER = unsized(Kind.INTEGER, null);

    public static final FieldType REAL = new FieldType(Kind.REAL, 8, "", ANY_SCALE, Set.of(), null, null);
    public static final FieldType DATE = unsized(Kind.DATE, new DatePattern("YYYY-MM-DD", DatePattern.CENTURY));
    public static final FieldType DATETIME =
            unsized(Kind.DATETIME, new DatePattern("YYYY-MM-DD HH24:MI:SS.NNNNNN", DatePattern.CENTURY));
    public static final FieldType NULL = unsized(Kind.NULL, null);

    private static FieldType unsized(Kind kind, @Nullable DatePattern pattern) {
        return new FieldType(kind, VARIABLE, "", ANY_SCALE, Set.of(), pattern, null);
    }

    public static FieldType vectorOf(FieldType element) {
        return new FieldType(Kind.VECTOR, VARIABLE, "", ANY_SCALE, Set.of(), null, element);
    }

    /** The type of this kind that holds every value. */
    public FieldType widest() {
        return switch (kind) {
            case STRING -> STRING;
            case DECIMAL -> DECIMAL;
            case INTEGER -> INTEGER;
            case REAL -> REAL;
            case DATE -> DATE;
            case DATETIME -> DATETIME;
            case VECTOR, NULL -> this;
        };
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isDelimited() {
        return width == VARIABLE;
    }

    public boolean isBinary() {
        return kind == Kind.REAL || (kind == Kind.INTEGER && !isDelimited());
    }

    /** The bytes written after the field. */
    public byte[] terminator() {
        return !isDelimited() ? new byte[0] : delimiter.isEmpty() ? new byte[1] : delimiter.getBytes(ISO_8859_1);
    }

    /** Whether the types differ at most in their delimiter. */
    public boolean storesLike(FieldType other) {
        return kind == other.kind
                && width == other.width
                && scale == other.scale
                && traits.equals(other.traits)
                && Objects.equals(pattern, other.pattern);
    }

    @Override
    public String toString() {
        if (element != null) return element + "[]";
        String size = isDelimited() ? Quoting.quote(delimiter.getBytes(ISO_8859_1)) : Integer.toString(width);
        if (pattern != null) return kind + "(\"" + pattern + "\")" + (delimiter.isEmpty() ? "" : "(" + size + ")");
        if (kind == Kind.NULL || (kind == Kind.INTEGER && isDelimited())) return kind.toString();
        String fraction = scale == ANY_SCALE ? "" : (has(Trait.IMPLIED_POINT) ? "," : ".") + scale;
        return (has(Trait.VOID) ? "void" : kind) + "(" + size + fraction + ")";
    }
}
