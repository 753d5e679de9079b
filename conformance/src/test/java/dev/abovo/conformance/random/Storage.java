package dev.abovo.conformance.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.util.HexFormat;
import java.util.List;

/** A DML type. DuckDB's tables hold each field as its stored text, which SQL parses and formats as the type would. */
sealed interface Storage {
    /** In bytes, or zero if the field has a delimiter. */
    int width();

    /** The type, given its width or its quoted delimiter. */
    String dml(String end);

    /** The values that can be read back, after those of a range are written. */
    Range holding(Range range);

    String read(String text, Range range);

    String written(Term value);

    default String fits(String text) {
        return width() == 0 ? "true" : "strlen(" + text + ") = " + width();
    }

    /** The stored text that stands for NULL. */
    default String blank() {
        return " ".repeat(width());
    }

    default byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    /** A type for a range. Unless it is roomy, some values may not fit. */
    static Storage random(Dice dice, Range range, boolean roomy) {
        return switch (range.kind()) {
            case INTEGER, DECIMAL -> number(dice, range, roomy);
            case TEXT -> {
                int width = roomy ? Math.max(1, range.size()) : dice.between(1, range.size() + 1);
                yield range.size() > 100 || !dice.oneIn(3) ? new Text(0, false) : new Text(width, dice.oneIn(4));
            }
            case DATE, DATETIME -> Calendar.random(dice, range);
        };
    }

    private static Storage number(Dice dice, Range range, boolean roomy) {
        int scale = range.scale();
        int digits = range.size() + scale;
        if (scale == 0 && digits <= 18 && dice.oneIn(5))
            return new Binary(digits <= 2 ? 1 : digits <= 4 ? 2 : digits <= 9 ? 4 : 8, dice.oneIn(2));
        if (dice.oneIn(25)) return new Packed(digits, scale);
        Point point = dice.pick(Point.FREE, Point.FREE, Point.FREE, Point.WRITTEN, Point.WRITTEN, Point.IMPLIED);
        if (scale == 0) point = Point.FREE;
        if (!dice.oneIn(4)) return new Decimal(0, point, scale, false);
        boolean narrow = !roomy && (point != Point.FREE || scale == 0);
        return new Decimal(narrow ? dice.between(scale + 2, digits + 2) : digits + 2, point, scale, dice.oneIn(3));
    }

    enum Point {
        FREE,
        WRITTEN,
        IMPLIED
    }

    record Decimal(int width, Point point, int scale, boolean zerofill) implements Storage {
        @Override
        public String dml(String end) {
            String places = point == Point.FREE ? "" : (point == Point.WRITTEN ? "." : ",") + scale;
            return "decimal(" + end + places + (zerofill ? ", zerofill)" : ")");
        }

        @Override
        public Range holding(Range range) {
            return Range.decimal(range.size(), scale);
        }

        @Override
        public String read(String text, Range range) {
            return point == Point.IMPLIED ? Term.pointed(text, scale) : Term.decimal(text, scale);
        }

        @Override
        public String written(Term value) {
            String full = Term.decimal(value.sql(), scale) + "::TEXT";
            String text = switch (point) {
                case FREE -> scale == 0 ? full : "rtrim(rtrim(" + full + ", '0'), '.')";
                case WRITTEN -> full;
                case IMPLIED -> value.unscaled(scale) + "::TEXT";
            };
            return width == 0 ? text : (zerofill ? "zero_filled(" : "right_justified(") + text + ", " + width + ")";
        }
    }

    record Binary(int width, boolean bigEndian) implements Storage {
        @Override
        public String dml(String end) {
            return (bigEndian ? "big endian " : "") + "integer(" + end + ")";
        }

        @Override
        public Range holding(Range range) {
            return Range.integer(range.size());
        }

        @Override
        public String read(String text, Range range) {
            return Term.decimal(text, 0);
        }

        @Override
        public String written(Term value) {
            return "trunc(" + value.sql() + ")::BIGINT::TEXT";
        }

        @Override
        public String fits(String text) {
            return "true";
        }

        @Override
        public String blank() {
            return "-77";
        }

        @Override
        public byte[] bytes(String text) {
            long number = Long.parseLong(text);
            byte[] bytes = new byte[width];
            for (int i = 0; i < width; i++) bytes[bigEndian ? width - 1 - i : i] = (byte) (number >> (8 * i));
            return bytes;
        }
    }

    record Packed(int digits, int scale) implements Storage {
        @Override
        public int width() {
            return digits / 2 + 1;
        }

        @Override
        public String dml(String end) {
            return "packed decimal(" + digits + "," + scale + ")";
        }

        @Override
        public Range holding(Range range) {
            return Range.decimal(range.size(), scale);
        }

        @Override
        public String read(String text, Range range) {
            return Term.pointed(text, scale);
        }

        @Override
        public String written(Term value) {
            return value.unscaled(scale) + "::TEXT";
        }

        @Override
        public String fits(String text) {
            return "true";
        }

        @Override
        public String blank() {
            return "0";
        }

        @Override
        public byte[] bytes(String text) {
            BigInteger number = new BigInteger(text);
            String nibbles = number.abs() + (number.signum() < 0 ? "d" : "c");
            return HexFormat.of().parseHex("0".repeat(2 * width() - nibbles.length()) + nibbles);
        }
    }

    /** A string, whose width counts bytes or characters. */
    record Text(int width, boolean inCharacters) implements Storage {
        @Override
        public String dml(String end) {
            return (inCharacters ? "utf8 " : "") + "string(" + end + ")";
        }

        @Override
        public Range holding(Range range) {
            return width == 0 ? range : Range.text(inCharacters ? width + range.size() : width);
        }

        @Override
        public String read(String text, Range range) {
            return text;
        }

        @Override
        public String written(Term value) {
            if (width == 0) return value.sql();
            return value.key() + " || repeat(' ', " + width + " - " + length(value.key()) + ")";
        }

        @Override
        public String fits(String text) {
            return width == 0 ? "true" : length(text) + " = " + width;
        }

        private String length(String text) {
            return (inCharacters ? "length(" : "strlen(") + text + ")";
        }
    }

    record Calendar(String pattern, int width) implements Storage {
        private static final List<String> DATES = List.of(
                "YYYY-MM-DD",
                "YYYY-MM-DD",
                "YYYYMMDD",
                "DD/MM/YYYY",
                "MM/DD/YYYY",
                "DD MMM YYYY",
                "YYYY.JJJ",
                "YYMMDD");

        static Calendar random(Dice dice, Range range) {
            String pattern = range.kind() == Range.Kind.DATETIME
                    ? dice.pick("YYYY-MM-DD HH24:MI:SS", "YYYYMMDDHH24MISS", "DD.MM.YYYY HH24:MI:SS.NNNNNN")
                    : dice.oneOf(range.size() == 2 ? DATES : DATES.subList(0, DATES.size() - 1));
            return new Calendar(
                    pattern, dice.oneIn(3) ? pattern.replace("24", "").length() : 0);
        }

        @Override
        public String dml(String end) {
            return (pattern.contains("HH") ? "datetime" : "date") + "(\"" + pattern + "\")"
                    + (width == 0 ? "(" + end + ")" : "");
        }

        @Override
        public Range holding(Range range) {
            return range;
        }

        @Override
        public String read(String text, Range range) {
            return "strptime(" + text + ", " + codes() + ")" + (range.kind() == Range.Kind.DATE ? "::DATE" : "");
        }

        @Override
        public String written(Term value) {
            return "strftime(" + value.sql() + ", " + codes() + ")";
        }

        /** SQL for whether some text is a date in this pattern. */
        String spells(String text) {
            String date = "try_strptime(" + text + ", " + codes() + ")";
            return "coalesce(year(" + date + ") > 0 AND strftime(" + date + ", " + codes() + ") = " + text + ", false)";
        }

        private String codes() {
            String[] pairs = "YYYY %Y YY %y MMM %b MM %m DD %d JJJ %j HH24 %H MI %M SS %S NNNNNN %f".split(" ", -1);
            String codes = pattern;
            for (int i = 0; i < pairs.length; i += 2) codes = codes.replace(pairs[i], pairs[i + 1]);
            return "'" + codes + "'";
        }
    }
}
