package dev.abovo.components;

import dev.abovo.dml.source.Mistakes;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.source.Spelling;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A value in a plan, with its parameters substituted: text, a list or a map. */
public record Setting(
        Position position,
        @Nullable SourceText source,
        @Nullable List<Setting> items,
        @Nullable Map<String, Entry> entries) {
    public record Entry(Position position, Setting value) {}

    private static final Pattern SIZE =
            Pattern.compile("(\\d{1,18}(?:\\.\\d{1,9})?) ?(?:([kmgt])(?:i?b)?|b?)", Pattern.CASE_INSENSITIVE);

    public static Setting of(SourceText text) {
        return new Setting(text.start(), text, null, null);
    }

    public SourceText dml() {
        if (source == null)
            throw position.error(
                    "expected text here, but found a " + (items != null ? "list" : "map") + "; put it in quotes");
        return source;
    }

    public String text() {
        return dml().text();
    }

    /** The text itself or, if that is the name of a file with this ending, what the file holds. */
    public SourceText dmlOrFile(String ending) {
        String name = text().strip();
        return name.toLowerCase(Locale.ROOT).endsWith(ending) && !name.contains("\n")
                ? dml().includes().load(name, position)
                : dml();
    }

    /** The items of a list, or else this one value. */
    public List<Setting> list() {
        return items != null ? items : List.of(this);
    }

    /** A map that may have only the given keys; with none given, any. */
    public Map<String, Setting> map(List<String> keys) {
        if (entries == null && !isEmpty()) throw position.error("expected a map here, such as {key: value}");
        Map<String, Setting> map = new LinkedHashMap<>();
        Mistakes mistakes = new Mistakes();
        if (entries != null) {
            entries.forEach((key, entry) -> {
                if (!keys.isEmpty() && !keys.contains(key))
                    mistakes.add(entry.position().error(Spelling.unknown("key", key, keys)));
                map.put(key, entry.value());
            });
        }
        mistakes.throwIfAny();
        return map;
    }

    public boolean isEmpty() {
        return source != null && source.text().isBlank();
    }

    public boolean flag() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw position.error("expected true or false, but found '" + text() + "'");
        };
    }

    public long number(long least, long most) {
        try {
            long value = Long.parseLong(text().strip());
            if (value >= least && value <= most) return value;
        } catch (NumberFormatException _) {
            // Reported below, as one that is out of range is.
        }
        String range = most < Long.MAX_VALUE
                ? " from " + least + " to " + most
                : least > Long.MIN_VALUE ? " of " + least + " or more" : "";
        throw position.error("expected a whole number" + range + ", but found '" + text() + "'");
    }

    public String choice(String what, List<String> choices) {
        if (!choices.contains(text())) throw position.error(Spelling.unknown(what, text(), choices));
        return text();
    }

    /** Bytes, from such as {@code 64k} or {@code 2GiB}. */
    public long size(long least) {
        Matcher matcher = SIZE.matcher(text().strip());
        if (!matcher.matches()) throw position.error("expected a size such as 512m or 2g, but found '" + text() + "'");
        int shift = matcher.group(2) == null
                ? 0
                : 10 + 10 * "kmgt".indexOf(matcher.group(2).toLowerCase(Locale.ROOT));
        long bytes = (long) Math.min(Double.parseDouble(matcher.group(1)) * (1L << shift), 0x1p60);
        if (bytes < least) throw position.error("'" + text() + "' is too small; the least is " + (least >> 20) + "m");
        return bytes;
    }
}
