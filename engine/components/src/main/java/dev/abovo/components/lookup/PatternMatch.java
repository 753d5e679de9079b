package dev.abovo.components.lookup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.components.Key;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.dml.value.RecordError;
import dev.abovo.dml.value.Regex;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Packing;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** Matches a text that a field's regular expression matches as a whole. A row is its pattern and its record. */
record PatternMatch(Key fields, FieldPath path) implements LookupKey.FieldTest {
    /** They are compiled on the heap, and a search tries them one by one. */
    private static final int MAX_PATTERNS = 10_000;

    private record Rule(Regex pattern, byte[] record) {}

    static PatternMatch of(RecordType format, Key field, Position position) {
        FieldPath path = LookupKey.pathsOf(format, field).getFirst();
        Field given = path.field();
        if (given.type().kind() != Kind.STRING)
            throw position.error("a regex is a string, and '" + given.name() + "' is a "
                    + given.type().kind());
        return new PatternMatch(field, path);
    }

    @Override
    public long sortKeys(Batch batch, long prefixes) {
        return prefixes;
    }

    @Override
    public long rows(Batch batch, long prefixes, long ordinals, long records) {
        long patterns = path.values(batch, new HashMap<>());
        return Packing.pack(
                batch.scratch(), new Word[] {Word.TEXT, Word.TEXT}, new long[] {patterns, records}, batch.size());
    }

    @Override
    public long probes(Scratch scratch, long values, int rows) {
        return values;
    }

    private static long trimmed(Scratch scratch, long address, int length) {
        return Text.of(scratch, address, Text.trimmedLength(address, length));
    }

    @Override
    public RowFinder over(IcffRows all, RowFinder sorted, Grant grant) {
        if (all.searcher().file().records() > MAX_PATTERNS)
            throw new JobFailure("a regex key takes " + MAX_PATTERNS
                    + " records at most; match the plain values by an ordinary key");
        Map<ByteBuffer, List<Rule>> rules = new HashMap<>();
        all.forEach(grant, (scratch, key, row) -> {
            long[] parts =
                    Packing.unpack(scratch, new Word[] {Word.TEXT, Word.TEXT}, Columns.filled(scratch, row, 1), 1);
            long pattern = Mem.word(parts[0], 0);
            if (pattern != Word.NULL)
                rules.computeIfAbsent(ByteBuffer.wrap(Text.bytes(key)), _ -> new ArrayList<>())
                        .add(new Rule(
                                compile(Text.string(trimmed(scratch, Text.address(pattern), Text.length(pattern)))),
                                Text.bytes(Mem.word(parts[1], 0))));
        });
        return (scratch, key) -> {
            long prefix = LookupKey.prefixOf(scratch, key);
            long value = trimmed(
                    scratch,
                    Text.address(key) + Text.length(prefix),
                    Text.length(LookupKey.bodyOf(scratch, key)) - Text.length(prefix));
            Iterator<Rule> rest = rules.getOrDefault(ByteBuffer.wrap(Text.bytes(prefix)), List.of())
                    .iterator();
            return (into, rows, most) -> {
                int count = 0;
                while (count < most && rest.hasNext()) {
                    Rule rule = rest.next();
                    if (matches(into, rule.pattern(), value)) Mem.setWord(rows, count++, Text.of(into, rule.record()));
                }
                return count;
            };
        };
    }

    /** It is checked by itself first, since brackets around it could mend unbalanced ones. */
    private static Regex compile(String pattern) {
        try {
            Regex _ = new Regex(pattern.getBytes(UTF_8));
            return new Regex(("\\A(?:" + pattern + ")\\z").getBytes(UTF_8));
        } catch (RecordError error) {
            throw new JobFailure(error.describe() + "; correct that record");
        }
    }

    /** Searches may be made before their rules run, so there is no record to reject. */
    private static boolean matches(Scratch scratch, Regex pattern, long value) {
        try {
            return pattern.reIndex(scratch, value, Word.NULL) > 0;
        } catch (RecordError error) {
            throw new JobFailure("a lookup's regex key: " + error.describe());
        }
    }
}
