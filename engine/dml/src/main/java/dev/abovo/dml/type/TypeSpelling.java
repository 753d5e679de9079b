package dev.abovo.dml.type;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.abovo.dml.value.Recoding;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Writes a type as DML. */
final class TypeSpelling {
    private static final List<Trait> ATTRIBUTES = List.of(
            Trait.ZEROFILL,
            Trait.SIGN_RESERVED,
            Trait.SIGN_EXPLICIT,
            Trait.STRIPPED,
            Trait.ZONED,
            Trait.SIGN_LEADING,
            Trait.SIGN_SEPARATE,
            Trait.ASCII_SIGN);

    private TypeSpelling() {}

    /** For a message, in which the types of expressions go by simple names. */
    static String of(FieldType type) {
        return of(type, false);
    }

    /** With {@code exact}, the text declares the same storage. */
    static String of(FieldType type, boolean exact) {
        StringBuilder brackets = new StringBuilder();
        FieldType base = type;
        for (; base.kind() == Kind.VECTOR; base = base.items())
            brackets.append('[').append(base.size()).append(base.has(Trait.NULL_ITEMS) ? ", NULL]" : "]");
        if (exact && base.kind() == Kind.INTEGER && base.isDelimited())
            base = FieldType.DECIMAL.withDelimiter(base.delimiter());
        return prefixes(base) + base(base, exact) + brackets;
    }

    /** Adds fields, each within the branches that it belongs to. */
    static void list(List<Field> fields, StringJoiner text) {
        List<Condition> open = new ArrayList<>();
        for (Field field : fields) {
            Condition own = field.condition();
            List<Condition> chain = own == null ? List.of() : own.chain();
            Formula closed = null;
            while (!open.isEmpty() && !(open.size() <= chain.size() && open.equals(chain.subList(0, open.size())))) {
                closed = open.removeLast().test();
                text.add("end");
            }
            for (Condition branch : chain.subList(open.size(), chain.size())) {
                if (!branch.test().equals(closed))
                    text.add("if (" + branch.test() + ")" + (branch.holds() ? "" : " begin end"));
                text.add(branch.holds() ? "begin" : "else begin");
                open.add(branch);
            }
            text.add(field.toString());
        }
        for (int i = 0; i < open.size(); i++) text.add("end");
    }

    private static String prefixes(FieldType type) {
        Charset charset = type.charset();
        return (charset == null
                        ? ""
                        : charset.name().equals("IBM037") ? "ebcdic " : "charset(\"" + charset.name() + "\") ")
                + (type.has(Trait.CHARACTERS) ? "utf8 " : "")
                + (type.has(Trait.UNSIGNED) ? "unsigned " : "")
                + (type.has(Trait.IBM) ? "ibm " : type.has(Trait.BIG_ENDIAN) ? "big endian " : "")
                + (type.has(Trait.PACKED) ? "packed " : "");
    }

    private static String base(FieldType type, boolean exact) {
        Kind kind = type.kind();
        if (kind == Kind.RECORD) return type.members().toString();
        if (kind == Kind.NULL || (kind == Kind.INTEGER && type.isDelimited())) return kind.toString();
        DatePattern pattern = type.pattern();
        if (pattern != null) {
            String century = pattern.century() == DatePattern.CENTURY ? "" : ", century=" + pattern.century();
            boolean ended = type.isDelimited() && (exact || !type.delimiter().isEmpty());
            return kind + "(" + Quoting.whole(pattern.toString().getBytes(ISO_8859_1)) + century + ")"
                    + (ended ? "(" + size(type) + ")" : "");
        }
        StringBuilder text = new StringBuilder(
                        type.has(Trait.VOID) ? "void" : type.has(Trait.BINARY) ? "integer" : kind.toString())
                .append('(')
                .append(size(type));
        if (type.zeros() > 0) text.append(",-").append(type.zeros());
        else if (type.scale() != FieldType.ANY_SCALE)
            text.append(type.has(Trait.IMPLIED_POINT) ? ',' : '.').append(type.scale());
        for (Trait trait : ATTRIBUTES) {
            if (type.has(trait)) text.append(", ").append(trait.name().toLowerCase(Locale.ROOT));
        }
        return text.append(')').toString();
    }

    private static String size(FieldType type) {
        if (type.size() != null) return String.valueOf(type.size());
        if (type.isDelimited()) return Quoting.quote(type.delimiter().getBytes(ISO_8859_1));
        return Integer.toString(type.has(Trait.PACKED) ? type.digits() : type.width() / Recoding.unit(type.charset()));
    }
}
