package dev.abovo.components.lookup;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Key;
import dev.abovo.components.Setting;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.KeyField;
import dev.abovo.sortmerge.KeyPart;
import dev.abovo.sortmerge.Keys;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The key of a lookup: fields that must be equal, and after them at most one test of another sort.
 *
 * @param equal the fields that must be equal
 */
record LookupKey(RecordType format, Key equal, @Nullable FieldTest test) {
    private static final List<String> MARKS = List.of("interval_bottom", "interval_top", "regex");

    /** A condition on a search's last value. Its rows are sorted, and then hold what it needs besides the record. */
    interface FieldTest {
        /** The fields that it reads, of which the first gives the type of the value. */
        Key fields();

        /** The key by which each record is sorted, given that of its equal fields. */
        long sortKeys(Batch batch, long prefixes);

        long rows(Batch batch, long prefixes, long ordinals, long records);

        /** The bytes that a search has after those of its equal fields. */
        long probes(Scratch scratch, long values, int rows);

        /** Its keys come from {@link LookupKey#searchKeys}, and it gives plain records. */
        RowFinder over(IcffRows all, RowFinder sorted, Grant grant);
    }

    static LookupKey parse(Setting setting, RecordType format) {
        List<String> equal = new ArrayList<>();
        Map<String, String> marked = new HashMap<>();
        Set<String> exclusive = new HashSet<>();
        for (String part : partsOf(setting)) {
            List<String> words = new ArrayList<>(List.of(part.split(" ", -1)));
            String mark =
                    words.stream().skip(1).filter(MARKS::contains).findFirst().orElse(null);
            if (mark == null) {
                if (!marked.isEmpty())
                    throw setting.position().error("the fields of an interval or a regex come last in a key");
                equal.add(part);
                continue;
            }
            if (words.contains("exclusive") && !mark.equals("regex")) exclusive.add(mark);
            if (words.size() != (exclusive.contains(mark) ? 3 : 2))
                throw setting.position()
                        .error("the only modifier that goes with an interval's is 'exclusive', and none with 'regex'");
            if (marked.put(mark, words.getFirst()) != null)
                throw setting.position().error("a key has one " + mark + " field at most");
        }
        Function<String, Key> key = text ->
                Key.parse(Setting.of(new SourceText(text, setting.position(), 0, SourceText.NO_INCLUDES)), format);
        Key prefix = key.apply(String.join(";", equal));
        if (marked.isEmpty()) return new LookupKey(format, prefix, null);
        if (marked.keySet().equals(Set.of("regex")))
            return new LookupKey(
                    format,
                    prefix,
                    PatternMatch.of(format, key.apply(requireNonNull(marked.get("regex"))), setting.position()));
        if (!marked.keySet().equals(Set.of("interval_bottom", "interval_top")))
            throw setting.position()
                    .error("a key has either one regex field, or an interval_bottom and an interval_top");
        Key bottom = key.apply(requireNonNull(marked.get("interval_bottom")));
        if (bottom.fields().size() != 1)
            throw setting.position().error("an interval's bound is one value, not a record");
        Key top = key.apply(requireNonNull(marked.get("interval_top"))).matching(bottom, setting.position());
        return new LookupKey(
                format,
                prefix,
                new IntervalMatch(
                        format,
                        parts(format, bottom),
                        bottom,
                        top,
                        exclusive.contains("interval_bottom"),
                        exclusive.contains("interval_top")));
    }

    /** Each field as it is typed, with its modifiers after single blanks. */
    static List<String> partsOf(Setting setting) {
        List<String> spelt = new ArrayList<>();
        if (setting.entries() == null) setting.list().forEach(item -> spelt.add(item.text()));
        else setting.map(List.of()).forEach((name, value) -> spelt.add(name + " " + value.text()));

        List<String> parts = new ArrayList<>();
        for (String part : String.join(";", spelt).split("[{};,]", -1)) {
            if (!part.isBlank()) parts.add(String.join(" ", part.strip().split("\\s+", -1)));
        }
        return parts;
    }

    /** The fields of a key, which may be members of subrecords. */
    static List<FieldPath> pathsOf(RecordType format, Key key) {
        return key.fields().stream()
                .map(part -> FieldPath.of(format, part.field()).within(part.member()))
                .toList();
    }

    /** The equal fields and those of the test. */
    Key fields() {
        return test == null
                ? equal
                : Key.of(
                        format,
                        Stream.concat(equal.fields().stream(), test.fields().fields().stream())
                                .toList());
    }

    /** A whole number is compared as a decimal, so that 7.5 does not find 7. */
    List<FieldType> types() {
        return pathsOf(format, fields()).stream()
                .limit(equal.fields().size() + (test == null ? 0 : 1))
                .map(path -> path.field().type())
                .map(type -> type.kind().isExact() ? FieldType.DECIMAL : type)
                .toList();
    }

    static KeyPart[] parts(RecordType format, Key key) {
        List<FieldPath> paths = pathsOf(format, key);
        List<KeyField> fields = key.fields();
        return IntStream.range(0, fields.size())
                .mapToObj(i -> new KeyPart(
                        paths.get(i).field().type().kind().word(),
                        fields.get(i).descending(),
                        fields.get(i).collation()))
                .toArray(KeyPart[]::new);
    }

    /** Makes the keys of searches from columns of values. With a test, a key ends in the length of its equal part. */
    long searchKeys(Scratch scratch, KeyPart[] parts, long[] values, int rows) {
        long prefixes = Keys.build(scratch, parts, values, rows);
        if (test == null) return prefixes;
        long probes = test.probes(scratch, values[parts.length], rows);
        for (int row = 0; row < rows; row++) {
            long prefix = Mem.word(prefixes, row);
            long length = scratch.allocate(4);
            Mem.putInt(length, Text.length(prefix));
            long probe = Mem.word(probes, row);
            Mem.setWord(
                    prefixes,
                    row,
                    join(scratch, probe == Word.NULL ? prefix : join(scratch, prefix, probe), Text.ofShort(length, 4)));
        }
        return prefixes;
    }

    /** The equal part of a search key with a test. */
    static long prefixOf(Scratch scratch, long key) {
        return Text.of(scratch, Text.address(key), Mem.getInt(Text.address(key) + Text.length(key) - 4));
    }

    /** Such a key without its last four bytes. */
    static long bodyOf(Scratch scratch, long key) {
        return Text.of(scratch, Text.address(key), Text.length(key) - 4);
    }

    static long join(Scratch scratch, long first, long second) {
        return StringFunctions.concat(scratch, first, second);
    }
}
