package dev.abovo.formats.cobol;

import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How an elementary item is stored.
 *
 * @param alignment what its offset must be a multiple of, if it is SYNCHRONIZED
 * @param remark what its DML does not say; mostly empty
 */
record Storage(String dml, int bytes, int alignment, String remark) {
    private static final Pattern REPEAT = Pattern.compile("(.)\\((\\d{1,7})\\)");
    private static final int MAX_BYTES = 16 << 20;

    private Storage(String dml, int bytes, int alignment) {
        this(dml, bytes, alignment, "");
    }

    private static Storage opaque(int bytes, String why) {
        return new Storage("void(" + bytes + ")", bytes, 1, why);
    }

    boolean isText() {
        return dml.startsWith("string");
    }

    static Storage of(DataItem item, boolean ibmFloats) {
        int floatBytes = item.usage.equals("COMP-1") ? 4 : item.usage.equals("COMP-2") ? 8 : 0;
        if (floatBytes > 0)
            return new Storage(
                    (ibmFloats ? "ibm" : "big endian") + " real(" + floatBytes + ")", floatBytes, floatBytes);
        if (item.usage.equals("INDEX") || item.usage.equals("POINTER"))
            return new Storage("big endian integer(4)", 4, 4);
        if (item.picture.isEmpty()) throw item.position.error(item.name + " has neither a picture nor items under it");
        String picture = expanded(item);
        if (picture.length() > MAX_BYTES || !picture.matches("[-+ABCDEGNPRSVXZ09*$/.,]+"))
            throw item.position.error("'" + item.picture + "' is not a picture");
        int places = (int) picture.chars().filter(c -> "SVP".indexOf(c) < 0).count();
        if (item.usage.equals("NATIONAL") || item.usage.equals("DISPLAY-1") || picture.matches("[NGB]*[NG][NGB]*"))
            return opaque(2 * places, "two bytes to a character");
        if (item.usage.equals("COMP-X") && picture.matches("X{1,8}"))
            return new Storage("unsigned big endian integer(" + places + ")", places, 1);
        if (picture.length() < 80 && picture.matches("S?(9+V?9*|V9+|V?P+9+|9+P+V?)"))
            return number(item, picture, places);
        if (!item.usage.isEmpty())
            throw item.position.error(item.usage + " needs a picture of S, 9, V and P, but has " + item.picture);
        return edited(item, picture, places);
    }

    /** A picture for printing is a number if DML can spell it, and otherwise text. */
    private static Storage edited(DataItem item, String picture, int places) {
        int point = Math.max(picture.indexOf('.'), picture.indexOf('V'));
        long decimals = point < 0
                ? 0
                : picture.substring(point)
                        .chars()
                        .filter(c -> c == '9' || c == 'Z')
                        .count();
        boolean implied = picture.contains("V");
        if (places <= 38 && picture.matches("9*(9|V9+)\\+"))
            return new Storage("decimal(" + places + "," + decimals + ", zoned, sign_separate)", places, 1);
        if (places > 40 || !picture.matches("[-+]*Z*9+([.V]9+)?|[-+]*Z+V[Z9]+")) {
            int bytes = places + (picture.startsWith("S") && item.signSeparate ? 1 : 0);
            return new Storage(
                    "string(" + bytes + ")", bytes, 1, implied ? "with " + decimals + " implied places" : "");
        }
        return new Storage(
                (picture.matches("[-+].*") ? "" : "unsigned ") + "decimal(" + places + (implied ? "," : ".") + decimals
                        + (picture.matches("[-+]?9.*") ? ", zerofill" : "")
                        + (picture.startsWith("+")
                                ? ", sign_explicit"
                                : picture.startsWith("-") ? ", sign_reserved" : "")
                        + ")",
                places,
                1);
    }

    private static String expanded(DataItem item) {
        return item.picture.length() > 64
                ? "?"
                : REPEAT.matcher(item.picture)
                        .replaceAll(
                                run -> Matcher.quoteReplacement(run.group(1).repeat(Integer.parseInt(run.group(2)))));
    }

    private static Storage number(DataItem item, String picture, int digits) {
        boolean signed = picture.startsWith("S") || item.statesSign;
        int point = picture.contains("V")
                ? picture.indexOf('V') + 1
                : picture.contains("P9") ? picture.indexOf('P') : picture.length();
        int zeros = picture.contains("9P") ? picture.lastIndexOf('P') - picture.lastIndexOf('9') : 0;
        String scale = zeros > 0 ? ",-" + zeros : point == picture.length() ? "" : "," + (picture.length() - point);
        String unsigned = signed ? "" : "unsigned ";
        return switch (item.usage) {
            case "" -> {
                int bytes = digits + (signed && item.signSeparate ? 1 : 0);
                yield new Storage(
                        unsigned + "decimal(" + bytes + (scale.isEmpty() ? ",0" : scale) + ", zoned"
                                + (signed && item.signLeading ? ", sign_leading" : "")
                                + (bytes > digits ? ", sign_separate" : "") + ")",
                        bytes,
                        1);
            }
            case "COMP-3" ->
                new Storage(
                        unsigned + "packed decimal(" + digits + (scale.isEmpty() ? ",0" : scale) + ")",
                        digits / 2 + 1,
                        1);
            case "COMP-6" ->
                new Storage(
                        "packed decimal(" + digits + (scale.isEmpty() ? ",0" : scale) + ", stripped)",
                        (digits + 1) / 2,
                        1);
            default -> {
                int least = (BigInteger.TEN.pow(digits).bitLength() + (signed || digits > 18 ? 8 : 7)) / 8;
                int bytes = item.usage.equals("COMP-X") || digits > 18 ? least : digits <= 4 ? 2 : digits <= 9 ? 4 : 8;
                yield bytes > 8
                        ? opaque(bytes, "a binary number of " + digits + " digits")
                        : new Storage(
                                unsigned + "big endian integer(" + bytes + scale + ")",
                                bytes,
                                item.usage.equals("COMP-X") ? 1 : Math.min(bytes, 4));
            }
        };
    }
}
