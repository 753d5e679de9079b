package dev.abovo.components.generate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.Days;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** Chooses how one field's values are drawn: as the plan says, or else from what its type can hold. */
final class ValueDraws {
    private static final int MAX_WHOLE_DIGITS = 6;
    private static final int MAX_PLACES = 8;

    private final FieldType type;
    private final Dice dice;
    private final Scratch planning;

    /** The scratch is needed only until the draw is chosen. */
    ValueDraws(FieldType type, Dice dice, Scratch planning) {
        this.type = type;
        this.dice = dice;
        this.planning = planning;
    }

    /** The type of the words that are drawn, from which they are assigned to the field. */
    FieldType drawnType() {
        return type.kind().isNumeric() ? FieldType.DECIMAL : type.widest();
    }

    /** For a type whose length is told by a prefix or another field. */
    Draw ofLength(Draw length) {
        if (type.kind() != Kind.STRING) return any();
        byte[] letters = Dice.alphabet(type, IntStream.rangeClosed('A', 'z').filter(Character::isLetter));
        return (scratch, index) -> dice.text(scratch, index, length.size(scratch, index), letters);
    }

    Draw any() {
        if (type.kind() == Kind.STRING && type.isDelimited()) {
            int longest = type.digits() > 0 ? Math.min(type.digits(), Dice.LONGEST_TEXT) : Dice.LONGEST_TEXT;
            return ofLength((_, index) -> Numbers.whole(dice.between(~index, 1, longest)));
        }
        if (type.kind() == Kind.STRING) {
            Charset charset = Objects.requireNonNullElse(type.charset(), UTF_8);
            int letterBytes = type.isFixed() ? "aa".getBytes(charset).length - "a".getBytes(charset).length : 1;
            return ofLength((_, _) -> Numbers.whole(type.width() / letterBytes));
        }
        if (type.kind().isTemporal()) {
            int century = requireNonNull(type.pattern()).century();
            long unit = type.kind() == Kind.DATE ? 1 : Days.MICROS;
            return between(Days.of(century + 20, 1, 1) * unit, Days.of(century + 80, 1, 1) * unit - 1, 0);
        }
        int places = Math.clamp(type.scale(), 0, MAX_PLACES);
        return between(-largest(-1, places), largest(1, places), places);
    }

    /** The most nines that the type holds with a sign. Asking its codec suits every way of storing a number. */
    private long largest(int sign, int places) {
        if (sign < 0 && type.delimiter().contains("-")) return 0;
        for (int digits = MAX_WHOLE_DIGITS + places; digits > 0; digits--) {
            long nines = Numbers.powerOfTen(digits) - 1;
            try {
                if (type.kind() != Kind.REAL) Codec.of(type).fit(planning, Numbers.narrow(sign * nines, places));
                return nines;
            } catch (RecordError _) {
                // One digit fewer may fit.
            }
        }
        return 0;
    }

    private Draw between(long low, long high, int places) {
        return (scratch, index) -> Numbers.of(scratch, dice.between(index, low, high), places);
    }

    /** For a list of values, {@code {from, to}} or {@code {from, step}}. */
    Draw given(Setting setting) {
        if (setting.entries() == null) return oneOf(setting);
        Map<String, Setting> range = setting.map(List.of("from", "to", "step"));
        Setting from = range.get("from");
        Setting to = range.get("to");
        Setting step = range.get("step");
        if (type.kind() == Kind.STRING) throw setting.position().error("a string takes a list of values");
        if (from == null || (to == null) == (step == null))
            throw setting.position().error("expected a list of values, {from: A, to: B} or {from: A, step: S}");
        BigDecimal low = number(from, type);
        BigDecimal other = step != null ? number(step, FieldType.DECIMAL) : number(requireNonNull(to), type);
        if (step != null && type.kind() == Kind.DATETIME)
            other = other.movePointRight(6).stripTrailingZeros();
        int places = Math.max(Math.clamp(type.scale(), 0, MAX_PLACES), Math.max(low.scale(), other.scale()));
        long first = digits(low, places, setting);
        long second = digits(other, places, setting);
        if (step == null && second < first) throw setting.position().error("'to' is less than 'from'");
        if (step == null) return between(first, second, places);
        return (scratch, index) -> Math.abs((double) second * index) < 1e18
                ? Numbers.of(scratch, first + second * index, places)
                : Numbers.of(
                        scratch,
                        BigDecimal.valueOf(second, places)
                                .multiply(BigDecimal.valueOf(index))
                                .add(low));
    }

    private static long digits(BigDecimal number, int places, Setting setting) {
        BigInteger digits = number.setScale(places).unscaledValue();
        if (digits.bitLength() > 60) throw setting.position().error("the numbers of a range have 18 digits at most");
        return digits.longValue();
    }

    private BigDecimal number(Setting value, FieldType spelt) {
        return Numbers.big(Key.typed(planning, spelt.kind().isNumeric() ? FieldType.DECIMAL : spelt, value));
    }

    private Draw oneOf(Setting values) {
        if (values.list().isEmpty()) throw values.position().error("the list of values is empty");
        List<Draw> options = new ArrayList<>();
        for (Setting value : values.list()) {
            if (type.kind() == Kind.STRING) {
                PinnedText text = new PinnedText(value.text().getBytes(UTF_8));
                options.add((_, _) -> text.text());
            } else {
                BigDecimal number = number(value, type);
                long word = Numbers.of(planning, number);
                options.add((scratch, _) -> Word.isWide(word) ? Numbers.of(scratch, number) : word);
            }
        }
        return (scratch, index) ->
                options.get((int) dice.between(index, 0, options.size() - 1L)).word(scratch, index);
    }
}
