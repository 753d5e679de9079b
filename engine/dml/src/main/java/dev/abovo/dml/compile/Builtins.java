package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.DateFunctions;
import dev.abovo.dml.value.DecimalFunctions;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.dml.value.Regex;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.dml.value.TextVectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The built-in functions that are one static method each, named in camel case. They give NULL for any NULL argument.
 *
 * <p>A signature is the result and then the parameters: s string, n decimal, r real, and as plain longs i integer,
 * d date and t datetime; v is a vector of strings, T the parts of a datetime and D those of a difference. A result that
 * ends in ? may be NULL. {@code =x} gives a parameter a default; a name after a colon is that of a shared method.
 */
final class Builtins {
    private record Signature(Class<?> owner, String method, String result, List<String> parameters) {}

    private static final Map<String, Signature> ALL = new TreeMap<>();

    static {
        define(StringFunctions.class, """
                string_length i s; string_substring s s i i; string_prefix s s i; string_suffix s s i
                string_index i s s i=0; string_rindex i s s; string_trim s s; string_ltrim s s; string_lrtrim s s
                string_lpad s s i s=_; string_pad s s i s=_; string_lrepad s s i s=_; string_repad s s i s=_
                string_upcase s s; string_downcase s s; string_replace s s s s; string_replace_first s s s s
                string_filter s s s; string_filter_out s s s; string_compare i s s; string_like i s s
                starts_with i s s; ends_with i s s; string_is_numeric i s; string_is_alphabetic i s
                string_char i s i; char_string s i; string_to_hex s s; string_from_hex s s; edit_distance i s s""");
        define(DecimalFunctions.class, """
                decimal_round n n i; decimal_round_even n n i; decimal_round_up n n i; decimal_round_down n n i
                decimal_truncate n n i; floor n n; ceiling n n; random i i
                decimal_strip s s s=.; decimal_lpad s s i s=0; decimal_lrepad s s i s=0""");
        define(TextVectors.class, "string_split v s s; string_split_no_empty v s s; string_join s? v s");
        define(Regex.class, """
        re_index i s s; re_get_match s? s s; re_get_matches v? s s; re_replace s s s s; re_replace_first s s s s
        re_split v s s; re_split_no_empty v s s""");
        define(DateFunctions.class, "decode_datetime T t; datetime_difference D t t");
        define(Reals.class, "math_pow r r r; math_sqrt r r; math_exp r r; math_log r r; math_log10 r r");
        define(DateFunctions.class, """
                today i; now t; local_now:now t; utc_now t; date_to_int i d; encode_date i i i i; date_month_end i i i
                date_year i d; date_month i d; date_day i d; date_day_of_month:date_day i d
                date_day_of_week i d; date_day_of_year i d; date_add_months d d i
                date_difference_days i d d; date_difference_months i d d
                datetime_year:date_year i d; datetime_month:date_month i d; datetime_day:date_day i d
                datetime_day_of_month:date_day i d; datetime_day_of_week:date_day_of_week i d
                datetime_day_of_year:date_day_of_year i d; datetime_hour i t; datetime_minute i t; datetime_second i t
                datetime_add t t i i=0 i=0 i=0 i=0; datetime_add_months t t i
                datetime_difference_days i t t; datetime_difference_hours i t t; datetime_difference_minutes i t t
                datetime_difference_seconds i t t; datetime_to_unixtime i t; datetime_from_unixtime t i""");
    }

    private Builtins() {}

    private static void define(Class<?> owner, String table) {
        for (String entry : table.replace('\n', ';').split(";", -1)) {
            List<String> words = List.of(entry.strip().split(" ", -1));
            String[] names = words.getFirst().split(":", -1);
            ALL.put(
                    names[0],
                    new Signature(owner, names[names.length - 1], words.get(1), words.subList(2, words.size())));
        }
    }

    static Set<String> names() {
        return ALL.keySet();
    }

    static void checkCount(String name, int given, int least, int most, Position position) {
        if (given >= least && given <= most) return;
        String wanted =
                least == most ? "" + least : most == Integer.MAX_VALUE ? least + " or more" : least + " to " + most;
        throw position.error(name + " takes " + wanted + " arguments, but has " + given);
    }

    static Scalar call(String name, List<Scalar> arguments, Position position) {
        Signature signature = requireNonNull(ALL.get(name));
        List<String> parameters = signature.parameters();
        int required = 0;
        while (required < parameters.size() && parameters.get(required).length() == 1) required++;
        checkCount(name, arguments.size(), required, parameters.size(), position);
        List<Scalar> operands = new ArrayList<>();
        for (int i = 0; i < parameters.size(); i++) {
            FieldType type = type(parameters.get(i).charAt(0));
            Scalar argument = i < arguments.size()
                    ? arguments.get(i)
                    : Conversions.literal(
                            new Literal(
                                    type.kind(), parameters.get(i).substring(2).replace('_', ' ')),
                            position);
            operands.add(Conversions.toKind(argument, type, position));
        }
        char code = signature.result().charAt(0);
        Regex regex = signature.owner() == Regex.class ? regex(arguments.get(1).literal(), position) : null;
        Scalar value = Scalar.strict(type(code), operands, words -> {
            Ir[] passed = new Ir[words.size()];
            for (int i = 0; i < passed.length; i++)
                passed[i] = isPlain(parameters.get(i).charAt(0)) ? Conversions.toLong(words.get(i)) : words.get(i);
            String method = camelCase(signature.method());
            Ir result = regex == null
                    ? Ir.call(signature.owner(), method, passed)
                    : Ir.call(Regex.class, regex, method, passed);
            return isPlain(code) ? Conversions.ofLong(result) : result;
        });
        return new Scalar(
                value.type(), value.ir(), value.nullable() || signature.result().endsWith("?"));
    }

    /** Each call has an object of its own, which keeps its latest pattern compiled. */
    private static Regex regex(@Nullable Literal pattern, Position position) {
        try {
            return new Regex(pattern == null ? null : pattern.bytes());
        } catch (RecordError error) {
            throw position.error(error.describe());
        }
    }

    private static FieldType wholeNumbers(String... names) {
        List<Field> fields = new ArrayList<>();
        for (String name : names) fields.add(new Field(name, FieldType.INTEGER));
        return FieldType.of(new RecordType(fields));
    }

    private static boolean isPlain(char code) {
        return code == 'i' || code == 'd' || code == 't';
    }

    private static FieldType type(char code) {
        return switch (code) {
            case 's' -> FieldType.STRING;
            case 'n' -> FieldType.DECIMAL;
            case 'r' -> FieldType.REAL;
            case 'v' -> FieldType.vectorOf(FieldType.STRING);
            case 'T' -> wholeNumbers("year", "month", "day", "hour", "minute", "second", "microsecond");
            case 'D' -> wholeNumbers("days", "hours", "minutes", "seconds", "microseconds");
            case 'd' -> FieldType.DATE;
            case 't' -> FieldType.DATETIME;
            default -> FieldType.INTEGER;
        };
    }

    static String camelCase(String name) {
        StringBuilder camel = new StringBuilder();
        for (String word : name.split("_", -1)) {
            camel.append(camel.isEmpty() ? word.charAt(0) : Character.toUpperCase(word.charAt(0)))
                    .append(word, 1, word.length());
        }
        return camel.toString();
    }
}
