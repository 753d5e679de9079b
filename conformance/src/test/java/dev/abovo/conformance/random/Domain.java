package dev.abovo.conformance.random;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Values for input fields to draw from, as SQL spells them. They crowd around the sizes of machine words. */
final class Domain {
    private static final List<String> ASCII = List.of("a", "b", "c", "A", "Z", "0", "9", "-", "!", " ");
    private static final List<String> UNICODE = List.of("a", "b", "z", " ", "é", "É", "ñ", "€", "語", "😀");

    final Range range;
    private final List<String> byLength;
    private final List<String> ascending;

    private Domain(Range range, int count, Supplier<String> value, Comparator<String> order) {
        this.range = range;
        ascending = Stream.generate(value).limit(count).sorted(order).toList();
        byLength = ascending.stream()
                .sorted(Comparator.comparingInt(String::length))
                .toList();
    }

    static Domain random(Dice dice, int rows) {
        int count = Math.max(1, dice.pick(2, 7, 60, rows / 10, rows / 2, rows, rows));
        return switch (dice.between(0, 9)) {
            case 0, 1 -> serials(dice, count);
            case 2, 3, 4 -> numbers(dice, count);
            case 5, 6, 7 -> texts(dice, count);
            default -> dates(dice, count);
        };
    }

    /** Dense integers, as identifiers are, with or without some far from the rest. */
    private static Domain serials(Dice dice, int count) {
        long first = dice.pick(0L, 1L, 1L, -count / 2L, 99_999_990L, (1L << 31) - 9, (1L << 32) - 9, (1L << 55) - 9);
        long far = dice.pick(0L, 0L, 0L, 70_000L, 1L << 32, -(1L << 40), 1L << 56);
        int digits = Long.toString(Math.abs(first) + Math.abs(far) + count).length();
        return new Domain(
                Range.decimal(digits, 0),
                count,
                () -> Long.toString(first + dice.between(0, count) + (dice.oneIn(30) ? far : 0)),
                Comparator.comparing(Long::valueOf));
    }

    private static Domain numbers(Dice dice, int count) {
        int digits = dice.pick(2, 4, 6, 7, 8, 9, 12, 15, 16, 17, 18, 19, 20, 30, 38);
        int scale = Math.min(digits - 1, dice.pick(0, 0, 1, 2, 2, 2, 3, 4, 8, 9, 17, 18, 25));
        boolean signed = !dice.oneIn(3);
        Supplier<String> value = () -> {
            int length = dice.oneIn(2) ? dice.between(Math.max(1, digits - 1), digits) : dice.between(1, digits);
            BigInteger power = BigInteger.TEN.pow(length - 1);
            BigInteger unscaled = switch (dice.between(0, 11)) {
                case 0 -> new BigInteger("9".repeat(length));
                case 1 -> power.multiply(BigInteger.valueOf(dice.pick(0, 1, 5)));
                case 2 ->
                    BigInteger.TWO
                            .pow(dice.pick(31, 32, 53, 55, 56, 57, 58, 63, 64))
                            .add(BigInteger.valueOf(dice.between(-1, 1)))
                            .mod(BigInteger.TEN.pow(digits));
                default -> digits(dice, length, dice.oneIn(3) ? dice.between(0, length - 1) : 0);
            };
            return new BigDecimal(signed && dice.oneIn(3) ? unscaled.negate() : unscaled, scale).toPlainString();
        };
        return new Domain(Range.decimal(digits - scale, scale), count, value, Comparator.comparing(BigDecimal::new));
    }

    private static BigInteger digits(Dice dice, int length, int lastZeros) {
        StringBuilder digits = new StringBuilder();
        for (int i = 0; i < length; i++) digits.append(i < length - lastZeros ? dice.between(0, 9) : 0);
        return new BigInteger(digits.toString());
    }

    private static Domain texts(Dice dice, int count) {
        int most = dice.pick(1, 2, 4, 7, 8, 9, 12, 15, 16, 17, 24, 33, 65, 300);
        List<String> letters = dice.oneIn(3) ? UNICODE : ASCII;
        String prefix = text(dice, letters, dice.pick(0, 0, most / 2, Math.max(0, most - 3)));
        int left = most - prefix.getBytes(UTF_8).length;
        // A length past 16 bits is held in another way.
        int giant = most == 300 && count <= 2000 && count >= 60 ? 66_000 : most;
        return new Domain(
                Range.text(giant),
                count,
                () -> dice.oneIn(10)
                        ? text(dice, letters, dice.oneIn(count / 10 + 1) ? giant : dice.between(0, most))
                        : prefix + text(dice, letters, dice.oneIn(2) ? left : dice.between(0, left)),
                Comparator.comparing(text -> text.stripTrailing().getBytes(UTF_8), Arrays::compareUnsigned));
    }

    private static String text(Dice dice, List<String> letters, int bytes) {
        StringBuilder text = new StringBuilder();
        for (int left = bytes; left > 0; ) {
            String letter = dice.oneOf(letters);
            int size = letter.getBytes(UTF_8).length;
            if (size > left) continue;
            text.append(letter);
            left -= size;
        }
        return text.toString();
    }

    private static Domain dates(Dice dice, int count) {
        boolean recent = dice.oneIn(2);
        boolean timed = dice.oneIn(4);
        Supplier<String> value = () -> {
            int year = recent
                    ? dice.between(1970, 2049)
                    : dice.pick(dice.between(1, 9999), dice.between(1890, 2110), dice.pick(1, 1900, 2000, 2100, 9999));
            LocalDate day = LocalDate.ofYearDay(year, dice.oneIn(4) ? dice.pick(1, 59, 60, 61) : dice.between(1, 365));
            if (dice.oneIn(10)) day = LocalDate.of(year, 12, 31);
            return timed
                    ? "%s %02d:%02d:%02d".formatted(day, dice.between(0, 23), dice.between(0, 59), dice.between(0, 59))
                    : day.toString();
        };
        Range range = new Range(timed ? Range.Kind.DATETIME : Range.Kind.DATE, recent ? 2 : 4, 0);
        return new Domain(range, count, value, Comparator.naturalOrder());
    }

    String any(Dice dice) {
        return dice.oneOf(ascending);
    }

    /** The value of SQL text that holds one of these. */
    Term parsed(String dml, String text) {
        return switch (range.kind()) {
            case INTEGER, DECIMAL -> Term.number(dml, text, range);
            case TEXT -> new Term(dml, text, range);
            case DATE -> new Term(dml, text + "::DATE", range);
            case DATETIME -> new Term(dml, text + "::TIMESTAMP", range);
        };
    }

    /** Uniform, skewed, sorted, or such that a guess made from its start proves wrong near its end. */
    List<@Nullable String> column(Dice dice, int rows, boolean nullable) {
        int shape = dice.between(0, 7);
        int late = rows - dice.between(1, rows / 5 + 1);
        int nullsFrom = nullable ? dice.pick(0, 0, late, rows) : rows;
        int nullOdds = dice.pick(2, 10, 10, 200);
        int count = ascending.size();
        List<@Nullable String> column = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            int place = (int) ((long) row * count / rows);
            String value = switch (shape) {
                case 0 -> byLength.get((int) (Math.pow(dice.fraction(), 6) * count));
                case 1, 2 -> ascending.get(place);
                case 3 -> row < late ? ascending.get(place) : any(dice);
                case 4 -> row < late ? byLength.get(dice.between(0, count / 8)) : any(dice);
                case 5 -> dice.oneIn(50) ? any(dice) : ascending.get(count - 1 - place);
                default -> any(dice);
            };
            column.add(row >= nullsFrom && dice.oneIn(nullOdds) ? null : value);
        }
        return column;
    }
}
