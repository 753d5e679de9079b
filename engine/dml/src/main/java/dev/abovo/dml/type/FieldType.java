package dev.abovo.dml.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.abovo.dml.value.Recoding;
import java.nio.charset.Charset;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The type of one value, with its storage.
 *
 * @param width in bytes, or {@link #VARIABLE}
 * @param delimiter the text that ends a variable field, one byte per char; empty means a NUL on disk
 * @param scale the digits after a decimal's point, or {@link #ANY_SCALE}
 * @param element the type of a vector's items
 * @param record the fields of a subrecord or union
 * @param size the count of a vector, or the length of a field that has neither a width nor a delimiter
 * @param charset null for UTF-8
 * @param digits of a packed decimal; of other types their {@code maximum_length}, or zero
 * @param zeros how many end a packed, zoned or binary decimal without being stored
 */
public record FieldType(
        Kind kind,
        int width,
        String delimiter,
        int scale,
        Set<Trait> traits,
        @Nullable DatePattern pattern,
        @Nullable FieldType element,
        @Nullable RecordType record,
        @Nullable Size size,
        @Nullable Charset charset,
        int digits,
        int zeros)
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

    /** Opaque bytes of any length. */
    public static final FieldType BYTES =
            new FieldType(Kind.STRING, VARIABLE, "", ANY_SCALE, Set.of(Trait.VOID), null, null);

    private static final Size INT_PREFIX =
            new Size.Prefix(new FieldType(Kind.INTEGER, 4, "", ANY_SCALE, Set.of(), null, null));

    public FieldType(
            Kind kind,
            int width,
            String delimiter,
            int scale,
            Set<Trait> traits,
            @Nullable DatePattern pattern,
            @Nullable FieldType element) {
        this(kind, width, delimiter, scale, traits, pattern, element, null, null, null, 0);
    }

    public FieldType(
            Kind kind,
            int width,
            String delimiter,
            int scale,
            Set<Trait> traits,
            @Nullable DatePattern pattern,
            @Nullable FieldType element,
            @Nullable RecordType record,
            @Nullable Size size,
            @Nullable Charset charset,
            int digits) {
        this(kind, width, delimiter, scale, traits, pattern, element, record, size, charset, digits, 0);
    }

    private static FieldType unsized(Kind kind, @Nullable DatePattern pattern) {
        return new FieldType(kind, VARIABLE, "", ANY_SCALE, Set.of(), pattern, null);
    }

    /** The type itself, or a record as the type of a field. */
    public static FieldType of(DmlType type) {
        // A switch on types would make a class at every start.
        return type instanceof RecordType record
                ? new FieldType(Kind.RECORD, record.width(), "", ANY_SCALE, Set.of(), null, null, record, null, null, 0)
                : (FieldType) type;
    }

    /** A vector of any length, which is stored after an {@code int} count. */
    public static FieldType vectorOf(FieldType element) {
        return vectorOf(element, INT_PREFIX);
    }

    public static FieldType vectorOf(FieldType element, Size size) {
        int width = size instanceof Size.Fixed(int count) && element.isFixed()
                ? (int) Math.min(Integer.MAX_VALUE, (long) count * element.width)
                : VARIABLE;
        return new FieldType(Kind.VECTOR, width, "", ANY_SCALE, Set.of(), null, element, null, size, null, 0);
    }

    /** As {@link #vectorOf(FieldType)}, with a flag before each item that says whether it is NULL. */
    public static FieldType listOf(FieldType element) {
        return vectorOf(element).withNullItems();
    }

    public FieldType withNullItems() {
        return new FieldType(
                Kind.VECTOR, VARIABLE, "", ANY_SCALE, Set.of(Trait.NULL_ITEMS), null, element, null, size, null, 0);
    }

    /** This text type after an {@code int} length, so that it can hold any bytes. */
    public FieldType prefixed() {
        return sized(INT_PREFIX);
    }

    /** This text type with no width or delimiter of its own. */
    public FieldType sized(@Nullable Size newSize) {
        return new FieldType(kind, VARIABLE, "", scale, traits, pattern, null, null, newSize, charset, digits);
    }

    /** The same type, ended by another delimiter if it has one. */
    public FieldType withDelimiter(String newDelimiter) {
        return isDelimited()
                ? new FieldType(kind, width, newDelimiter, scale, traits, pattern, null, null, null, charset, digits)
                : this;
    }

    /** The same layout in another character set, given that the width is in bytes already. */
    public FieldType in(@Nullable Charset newCharset) {
        return new FieldType(
                kind, width, delimiter, scale, traits, pattern, element, record, size, newCharset, digits, zeros);
    }

    public FieldType withZeros(int count) {
        return new FieldType(
                kind, width, delimiter, scale, traits, pattern, element, record, size, charset, digits, count);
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
            case VECTOR -> vectorOf(items());
            case RECORD, NULL -> this;
        };
    }

    /** The nearest type that is {@link #isPlainText}: it has the same places, or the same date pattern. */
    public FieldType asText() {
        if (isPlainText()) return this;
        if (kind.isNumeric()) return new FieldType(Kind.DECIMAL, VARIABLE, "", scale, Set.of(), null, null);
        return kind.isTemporal() ? unsized(kind, pattern) : STRING;
    }

    /** The {@link #element} of a type known to be a vector. */
    public FieldType items() {
        return requireNonNull(element);
    }

    /** The {@link #record} of a type known to have one. */
    public RecordType members() {
        return requireNonNull(record);
    }

    public boolean has(Trait trait) {
        return traits.contains(trait);
    }

    public boolean isDelimited() {
        return width == VARIABLE && size == null && record == null;
    }

    /** Whether every value takes {@link #width} bytes. */
    public boolean isFixed() {
        return width != VARIABLE && !has(Trait.CHARACTERS);
    }

    /** Whether it is a binary number, of which any bytes are valid. */
    public boolean isBinary() {
        return kind == Kind.REAL || (kind == Kind.INTEGER && !isDelimited()) || has(Trait.BINARY);
    }

    /** Whether the stored bytes are the UTF-8 text of the value. */
    public boolean isPlainText() {
        return !kind.isNested()
                && !isBinary()
                && !has(Trait.PACKED)
                && !has(Trait.ZONED)
                && charset == null
                && !(size instanceof Size.Prefix);
    }

    /** Whether a line end in the stored bytes can only be a line end. */
    boolean suitsLines() {
        if (size instanceof Size.Prefix(FieldType prefix) && !prefix.suitsLines()) return false;
        if (record != null) return record.suitsLines();
        if (element != null) return element.suitsLines();
        return !isBinary()
                && !has(Trait.PACKED)
                && (charset == null || Recoding.of(charset).extendsAscii());
    }

    /** Whether it or a part of it has a line end in its delimiter. */
    boolean holdsNewline() {
        return delimiter.contains("\n")
                || (size instanceof Size.Terminated(String end) && end.contains("\n"))
                || (size instanceof Size.Prefix(FieldType prefix) && prefix.holdsNewline())
                || (element != null && element.holdsNewline())
                || (record != null && record.holdsNewline());
    }

    /** How many records and vectors lie one within another. */
    public int depth() {
        return record != null ? record.depth() : element != null ? element.depth() + 1 : 0;
    }

    /** How many fields it declares, those of its subrecords included. */
    public long declaredFields() {
        return 1 + (record != null ? record.declaredFields() : element != null ? element.declaredFields() : 0);
    }

    /** The bytes written after the field. */
    public byte[] terminator() {
        if (!isDelimited()) return new byte[0];
        byte[] bytes = delimiter.isEmpty() ? new byte[1] : delimiter.getBytes(ISO_8859_1);
        return charset == null ? bytes : Recoding.of(charset).literal(bytes);
    }

    /** Whether the types differ at most in their delimiter. */
    public boolean storesLike(FieldType other) {
        return kind == other.kind
                && width == other.width
                && scale == other.scale
                && zeros == other.zeros
                && traits.equals(other.traits)
                && Objects.equals(pattern, other.pattern)
                && Objects.equals(charset, other.charset)
                && (digits == other.digits || !has(Trait.PACKED))
                && (size == null ? other.size == null : size.toString().equals(String.valueOf(other.size)))
                && (element == null
                        || (element.storesLike(other.items()) && element.delimiter.equals(other.items().delimiter)))
                && (record == null || record.sameAs(other.members()));
    }

    @Override
    public String toString() {
        return TypeSpelling.of(this);
    }
}
