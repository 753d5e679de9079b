package dev.abovo.dml.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.FieldPath;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Compiles one routine's calls of the lookup functions. A search whose key follows from the row alone is made for the whole
 * batch at once, and only once however often the rules repeat it.
 */
final class LookupCalls {
    private static final List<String> SEARCHES =
            List.of("lookup", "lookup_match", "lookup_count", "lookup_next", "lookup_range", "lookup_range_count");
    private static final String LOCAL = "_local";

    static final List<String> NAMES = Stream.of(
                    SEARCHES.stream(),
                    SEARCHES.stream().map(name -> name + LOCAL),
                    Stream.of("lookup_load", "lookup_unload", "lookup_not_loaded"))
            .flatMap(names -> names)
            .toList();

    /** A record that is there once some code has run. */
    private record Late(Ir search, Value.Fields record) {}

    private final Context context;
    private final Lookup.Finder finder;
    private final List<LookupSite> sites = new ArrayList<>();
    private final Map<String, Integer> early = new HashMap<>();
    private final IdentityHashMap<Object, Integer> receivers = new IdentityHashMap<>();
    private final IdentityHashMap<Value, Late> late = new IdentityHashMap<>();
    private @Nullable LookupCursors cursors;

    LookupCalls(Context context, Lookup.Finder finder) {
        this.context = context;
        this.finder = finder;
    }

    static boolean searches(String name) {
        return SEARCHES.contains(name.replace(LOCAL, ""));
    }

    /** The searches so far, whose lookups are told which of their fields these slots read. */
    List<LookupSite> sitesFor(List<Slot> slots) {
        for (Slot slot : slots) {
            if (slot.input() < 0 && slot.use() != Slot.Use.EXTRA)
                sites.get(LookupSite.input(slot.input())).lookup().needs(slot.column());
        }
        return List.copyOf(sites);
    }

    /** The {@code _local} forms search all partitions too, so that they cannot miss for how the records were dealt. */
    Value call(String name, List<Scalar> arguments, Position position) {
        if (!searches(name)) return loading(name, arguments, position);
        Builtins.checkCount(name, arguments.size(), 1, Integer.MAX_VALUE, position);
        boolean loaded = arguments.size() > 1 && arguments.getFirst().kind().isExact();
        String label = label(arguments.get(loaded ? 1 : 0), position);
        Lookup lookup = finder.find(label, position);
        boolean range = name.contains("_range");
        lookup.usedFor(loaded ? Lookup.Use.TEMPLATE : Lookup.Use.KEYS, position);
        if (range) lookup.usedFor(loaded ? Lookup.Use.LOADED_RANGES : Lookup.Use.RANGES, position);
        LookupSite.Search search = range
                ? LookupSite.Search.RANGE
                : name.contains("_next") ? LookupSite.Search.NEXT : LookupSite.Search.KEY;
        List<Scalar> values =
                values(name, lookup, search, arguments.subList(loaded ? 2 : 1, arguments.size()), position);
        if (cursors == null) cursors = new LookupCursors(context.program());
        if (search == LookupSite.Search.NEXT && !cursors.isWalked(label))
            throw position.error(name + " belongs in a function of a transform");
        boolean givesRecord = !name.contains("_count") && !name.contains("_match");
        boolean walked = cursors.isWalked(label);
        Ir state = !walked
                ? Ir.constant(Probes.UNWALKED)
                : cursors.isCarried(label) ? context.globalWord(lookup) : Ir.constant(Probes.UNCARRIED);

        Integer ahead = loaded || search != LookupSite.Search.KEY || (walked && givesRecord)
                ? null
                : siteAhead(label, lookup, values);
        List<Ir> steps = new ArrayList<>();
        int site = ahead != null
                ? ahead
                : add(new LookupSite(lookup, search, values.size(), loaded, null, new AtomicBoolean()));
        if (ahead == null || walked) {
            steps.add(passed(
                    values,
                    loaded ? Structures.plain(arguments.getFirst(), position).ir() : Ir.NOTHING));
            steps.add(Ir.kernel("search", Ir.constant(site), state, Ir.constant(givesRecord ? 1 : 0)));
        }
        if (name.contains("_count")) sites.get(site).counted().set(true);
        Ir count = Ir.kernel("load", Ir.slot(new Slot(Slot.Use.EXTRA, LookupSite.input(site), 0, null, Word.PLAIN)));
        Ir guard = ahead != null && values.stream().anyMatch(LookupCalls::canFail)
                ? Ir.ifEqual(count, Ir.BAD, Ir.kernel("failedKey", Ir.constant(site)), Ir.NOTHING)
                : null;
        Ir checked = guard == null ? count : Ir.sequence(guard, count);
        if (givesRecord) return record(lookup.format(), site, guard, checked, steps);
        steps.add(
                name.contains("_count")
                        ? Conversions.ofLong(checked)
                        : Ir.ifEqual(checked, Ir.NOTHING, Ir.FALSE, Ir.TRUE));
        return new Scalar(name.contains("_count") ? FieldType.INTEGER : Conversions.TRUTH, Ir.sequence(steps), false);
    }

    private Value record(RecordType format, int site, @Nullable Ir guard, Ir count, List<Ir> steps) {
        Value.Fields record = new Value.Fields(
                format,
                column -> new InputField(LookupSite.input(site), FieldPath.of(format, column), true, guard).value(),
                Ir.ifEqual(count, Ir.NOTHING, Ir.NULL, Ir.NOTHING));
        if (steps.isEmpty()) return record;
        Scalar whole = Structures.scalar(record);
        Scalar searched = new Scalar(whole.type(), Ir.sequence(Ir.sequence(steps), whole.ir()), true);
        late.put(searched, new Late(Ir.sequence(steps), record));
        return searched;
    }

    /** A field of what a call has just given, without making the whole record; null for any other value. */
    @Nullable
    Scalar member(Value whole, String name) {
        Late found = late.get(whole);
        int index = found == null ? -1 : found.record().type().indexOf(name);
        if (found == null || index < 0) return null;
        Scalar field = found.record().field().apply(index);
        Scalar.Choice choice =
                new Scalar.Choice(List.of(field), words -> Ir.sequence(found.search(), words.getFirst()));
        return new Scalar(field.type(), choice.pick().apply(List.of(field.ir())), true, null, null, choice);
    }

    private static String label(Scalar argument, Position position) {
        Literal literal = argument.literal();
        if (literal == null || literal.kind() != Kind.STRING)
            throw position.error("a lookup is named by its label in quotes, such as \"rates\"");
        return new String(literal.bytes(), UTF_8);
    }

    private static List<Scalar> values(
            String name, Lookup lookup, LookupSite.Search search, List<Scalar> given, Position position) {
        List<FieldType> types = lookup.keyTypes();
        int count = given.size();
        String wanted = switch (search) {
            case KEY -> count == types.size() ? null : "a value for each part of the key (" + types.size() + ")";
            case NEXT -> count == 0 ? null : "no key";
            case RANGE ->
                count > 0 && count % 2 == 0 && count <= 2 * types.size()
                        ? null
                        : "the lowest values of the key's first parts, and then the highest";
        };
        if (wanted != null)
            throw position.error("after the label, " + name + " takes " + wanted + ", but has " + count);
        List<Scalar> values = new ArrayList<>();
        for (Scalar value : given)
            values.add(Conversions.toKind(
                    value,
                    types.get(values.size() % (search == LookupSite.Search.RANGE ? count / 2 : count)),
                    position));
        return values;
    }

    private static boolean canFail(Scalar value) {
        return value.ir().op != Ir.Op.CONSTANT && !value.ir().calls(Kernel.class, "load");
    }

    private int add(LookupSite site) {
        sites.add(site);
        return sites.size() - 1;
    }

    private @Nullable Integer siteAhead(String label, Lookup lookup, List<Scalar> values) {
        String code = PureCode.describe(values.stream().map(Scalar::ir).toList(), receivers);
        if (code == null) return null;
        return early.computeIfAbsent(label + " " + code, _ -> {
            List<Ir> outputs = new ArrayList<>();
            for (Scalar value : values) outputs.add(Slot.output(outputs.size(), value));
            Routine keys = new Routine(Ir.sequence(outputs), values.size(), context);
            return add(new LookupSite(lookup, LookupSite.Search.KEY, values.size(), false, keys, new AtomicBoolean()));
        });
    }

    /** Code that hands over an identifier and values. All are evaluated first, since they may hold searches of their own. */
    private static Ir passed(List<Scalar> values, Ir identifier) {
        List<Ir> steps = new ArrayList<>();
        List<Ir> passes = new ArrayList<>();
        for (Ir value : Stream.concat(Stream.of(identifier), values.stream().map(Scalar::ir))
                .toList()) {
            Ir.Variable variable = new Ir.Variable();
            steps.add(variable.set(value));
            passes.add(Ir.kernel("pass", Ir.constant(passes.size()), variable.get()));
        }
        steps.addAll(passes);
        return Ir.sequence(steps);
    }

    private Scalar loading(String name, List<Scalar> arguments, Position position) {
        int least = name.equals("lookup_not_loaded") ? 0 : 2;
        Builtins.checkCount(name, arguments.size(), least, name.equals("lookup_load") ? 3 : least, position);
        Ir notLoaded = Ir.constant(Numbers.whole(Probes.NOT_LOADED));
        if (least == 0) return new Scalar(FieldType.INTEGER, notLoaded, false);
        Lookup template = finder.find(label(arguments.getLast(), position), position);
        template.usedFor(Lookup.Use.TEMPLATE, position);
        Loader loader = new Loader(template);
        if (name.equals("lookup_unload"))
            return Structures.plain(arguments.getFirst(), position)
                    .map(
                            FieldType.INTEGER,
                            word -> Ir.sequence(Ir.call(Loader.class, loader, "unload", word), notLoaded));
        return Conversions.toKind(arguments.getFirst(), FieldType.STRING, position)
                .map(FieldType.INTEGER, word -> Ir.call(Loader.class, loader, "load", word));
    }

    /** What compiled code calls to load and unload files. */
    record Loader(Lookup template) {
        long load(Scratch scratch, long path) {
            return Numbers.whole(template.load(Text.string(path).stripTrailing()));
        }

        long unload(Scratch scratch, long identifier) {
            template.unload(identifier);
            return 0;
        }
    }
}
