package dev.abovo.components;

import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Codec;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.KeyField;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import dev.abovo.sortmerge.Collation;
import dev.abovo.sortmerge.KeyPart;
import dev.abovo.sortmerge.Keys;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The fields by which records are ordered, grouped or matched. */
public final class Key {
    private static final KeyPart NUMBER = new KeyPart(Word.NUMBER, false, Collation.MACHINE);

    private final RecordType format;
    private final FieldPath[] fields;
    private final KeyPart[] parts;

    private final boolean withinPartition;

    Key(RecordType format, FieldPath[] fields, KeyPart[] parts, boolean withinPartition) {
        this.withinPartition = withinPartition;
        this.format = format;
        this.fields = fields;
        this.parts = parts;
    }

    /** Takes {@code a}, {@code {a; b descending}} with or without quotes, {@code [a, b descending]} and {@code {}}. */
    public static Key parse(Setting setting, RecordType format) {
        return KeyParser.parse(setting, format);
    }

    public static Key of(RecordType format, List<KeyField> key) {
        FieldPath[] fields = new FieldPath[key.size()];
        KeyPart[] parts = new KeyPart[key.size()];
        for (int i = 0; i < fields.length; i++) {
            KeyField part = key.get(i);
            fields[i] = FieldPath.of(format, part.field()).within(part.member());
            parts[i] = new KeyPart(fields[i].field().type().kind().word(), part.descending(), part.collation());
        }
        return new Key(format, fields, parts, false);
    }

    public List<KeyField> fields() {
        List<KeyField> key = new ArrayList<>();
        for (int i = 0; i < fields.length; i++)
            key.add(new KeyField(fields[i].column(), fields[i].members(), parts[i].descending(), parts[i].collation()));
        return key;
    }

    /** The same fields, all ascending, as they are hashed. */
    public Key ascending() {
        return of(
                format,
                fields().stream()
                        .map(part -> new KeyField(
                                part.field(),
                                part.member(),
                                false,
                                part.collation().forHashing()))
                        .toList());
    }

    /** The same key after the partition, so that records of two partitions never match, and sort by partition. */
    public Key withinPartition() {
        return new Key(format, fields, parts, true);
    }

    /** This key's fields, ordered as those of another whose values they must match. */
    public Key matching(Key other, Position position) {
        if (fields.length != other.fields.length)
            throw position.error("the keys " + other + " and " + this + " differ in their number of fields");
        for (int i = 0; i < fields.length; i++) {
            Field mine = fields[i].field();
            Field theirs = other.fields[i].field();
            if (mine.type().kind() != theirs.type().kind()
                    && !(mine.type().kind().isExact() && theirs.type().kind().isExact())) {
                throw position.error("the " + theirs.type().kind() + " '" + theirs.name() + "' cannot match the "
                        + mine.type().kind() + " '" + mine.name() + "'; reformat one of them first");
            }
        }
        return new Key(format, fields, other.parts, false);
    }

    public boolean isWithinPartition() {
        return withinPartition;
    }

    public boolean isEmpty() {
        return fields.length == 0 && !withinPartition;
    }

    public Demand demand() {
        Demand demand = new Demand();
        for (FieldPath field : fields) demand.add(field.column());
        return withinPartition ? demand.add(Batch.ORIGIN) : demand;
    }

    /** The rows whose key is not valid. */
    public List<Routine.Failure> check(Batch batch) {
        List<Routine.Failure> failures = new ArrayList<>();
        for (int i = 0; i < fields.length; i++) {
            if (parts[i].word() == Word.NUMBER) failures.addAll(Validity.check(batch, fields[i]));
        }
        return failures;
    }

    /** The normalised key of each row of a batch that {@link #check} has passed. */
    public long of(Batch batch) {
        return withinPartition
                ? within(partitionNumbers(batch, 0), batch)
                : Keys.build(batch.scratch(), parts, values(batch), batch.size());
    }

    /** As {@link #of}, for a component that has no reject port, and so fails on a key that is not valid. */
    public long ofValid(Wiring wiring, Worker worker, Batch batch) {
        requireValid(wiring, worker, batch);
        return of(batch);
    }

    public void requireValid(Wiring wiring, Worker worker, Batch batch) {
        Routine.Failure first = null;
        for (Routine.Failure failure : check(batch)) {
            if (first == null || failure.row() < first.row()) first = failure;
        }
        if (first != null)
            throw new JobFailure(wiring.about(
                    worker,
                    batch,
                    first.row(),
                    first.error().describe() + "; correct the record, or filter on is_valid first"));
    }

    /** Each row's partition plus an offset, as a whole number. */
    public static long partitionNumbers(Batch batch, long offset) {
        long numbers = Origin.partitions(batch);
        for (int row = 0; row < batch.size(); row++)
            Mem.setWord(numbers, row, Numbers.whole(offset + Mem.word(numbers, row)));
        return numbers;
    }

    /** Keys that order first by a column of numbers. */
    public long within(long groups, Batch batch) {
        return withNumbers(new long[] {groups}, new long[0], batch);
    }

    /** Keys whose ties are broken by a column of numbers. */
    public long thenBy(long ranks, Batch batch) {
        return withNumbers(
                withinPartition ? new long[] {partitionNumbers(batch, 0)} : new long[0], new long[] {ranks}, batch);
    }

    private long withNumbers(long[] before, long[] after, Batch batch) {
        KeyPart[] all = new KeyPart[before.length + parts.length + after.length];
        Arrays.fill(all, NUMBER);
        System.arraycopy(parts, 0, all, before.length, parts.length);
        long[] columns = Arrays.copyOf(before, all.length);
        System.arraycopy(values(batch), 0, columns, before.length, parts.length);
        System.arraycopy(after, 0, columns, all.length - after.length, after.length);
        return Keys.build(batch.scratch(), all, columns, batch.size());
    }

    /** The normalised key of values that are typed in a plan, one for each field. Dates are in their field's pattern. */
    public byte[] ofTyped(Setting values) {
        if (values.list().size() != fields.length)
            throw values.position()
                    .error("expected a value for each field of " + this + (fields.length > 1 ? ", as a list" : ""));
        try (Grant grant = new Ledger(0).grant(0)) {
            Scratch scratch = new Scratch(grant, 1024);
            long[] columns = new long[fields.length];
            for (int i = 0; i < fields.length; i++)
                columns[i] = Columns.filled(
                        scratch,
                        typed(scratch, fields[i].field().type(), values.list().get(i)),
                        1);
            return Text.bytes(Mem.word(Keys.build(scratch, parts, columns, 1), 0));
        }
    }

    /** A value that is typed in a plan, for a field of some type. */
    public static long typed(Scratch scratch, FieldType type, Setting value) {
        FieldType spelt = type.kind().isNumeric()
                ? FieldType.DECIMAL
                : type.kind().isTemporal() ? type.asText() : FieldType.STRING;
        try {
            long word = Codec.of(spelt).parse(scratch, Text.of(scratch, value.text()));
            return type.kind() == Kind.REAL ? Reals.ofNumber(scratch, word) : word;
        } catch (RecordError error) {
            throw value.position().error(error.describe());
        }
    }

    /** How each of {@link #values} is held. */
    public Word[] words() {
        Word[] words = new Word[parts.length];
        for (int i = 0; i < words.length; i++) words[i] = parts[i].word();
        return words;
    }

    /** A column for each field. */
    public long[] values(Batch batch) {
        long[] values = new long[fields.length];
        Map<String, Long> splits = new HashMap<>();
        for (int i = 0; i < values.length; i++) values[i] = fields[i].values(batch, splits);
        return values;
    }

    public boolean isNullable() {
        for (FieldPath field : fields) {
            if (field.isNullable()) return true;
        }
        return false;
    }

    public boolean hasNull(Batch batch, int row) {
        for (FieldPath field : fields) {
            if (field.isNull(batch, row)) return true;
        }
        return false;
    }

    /** A row's key as it is stored, for a message. */
    public String show(Batch batch, int row) {
        StringJoiner shown = new StringJoiner("; ", "{", "}");
        for (FieldPath field : fields) shown.add(field + " " + field.show(batch, row));
        return shown.toString();
    }

    @Override
    public String toString() {
        StringJoiner shown = new StringJoiner("; ", "{", "}");
        for (int i = 0; i < fields.length; i++)
            shown.add(fields[i]
                    + (parts[i].descending() ? " descending" : "")
                    + (parts[i].collation().forHashing() == Collation.MACHINE
                            ? ""
                            : " " + parts[i].collation().name().toLowerCase(Locale.ROOT)));
        return shown.toString();
    }
}
