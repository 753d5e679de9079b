package dev.abovo.formats.cobol;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.value.Recoding;
import dev.abovo.formats.Names;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the DML for a tree of data items, and keeps count of their offsets on the way. */
final class Translator {
    private static final Set<String> KEYWORDS = Set.of(
            "begin",
            "end",
            "else",
            "case",
            "default",
            "let",
            "and",
            "or",
            "not",
            "if",
            "record",
            "union",
            "member",
            "for",
            "while",
            "switch",
            "include",
            "type",
            "constant");
    private static final int MAX_BYTES = 16 << 20;

    private final Copybook.Options options;
    private final StringBuilder dml = new StringBuilder();
    private final List<String> spare = new ArrayList<>();
    private int fillers;

    /** The offset of the next item, if every table is full. */
    private long offset;

    /** By how much the items so far could end sooner, if the record ended with them. */
    private long shortfall;

    /**
     * A DML record that is being written.
     *
     * @param paths for each item in it so far, by its qualified COBOL name, how a count can name it
     * @param path where it stands in the whole record, or null within a table
     * @param sized whether its tables vary in size, which they do not within a union
     */
    private record Scope(
            String indent,
            Names names,
            Map<String, String> paths,
            @Nullable String path,
            boolean sized) {
        Scope inner(@Nullable String name, boolean stillSized) {
            return new Scope(
                    indent + "  ",
                    new Names(),
                    new LinkedHashMap<>(),
                    path == null || name == null ? null : path + name + ".",
                    sized && stillSized);
        }
    }

    Translator(Copybook.Options options) {
        this.options = options;
    }

    Copybook translate(DataItem root) {
        List<DataItem> items = root.children;
        for (DataItem item : items.subList(1, items.size())) {
            if (item.level == 1) item.redefines = items.getFirst().name.isEmpty() ? "FILLER" : items.getFirst().name;
        }
        boolean single = items.size() == 1 && items.getFirst().isGroup() && items.getFirst().most == 0;
        String charset = options.charset().name();
        dml.append(
                        charset.equals("UTF-8") || charset.equals("US-ASCII")
                                ? ""
                                : charset.equals("IBM037") ? "ebcdic " : "charset(\"" + charset + "\") ")
                .append("record\n");
        Scope scope = new Scope("  ", new Names(), new LinkedHashMap<>(), "", true);
        members(single ? items.getFirst().children : items, single ? "." + items.getFirst().name : "", scope);
        if (!spare.isEmpty()) padding(scope, String.join(" + ", spare));
        return new Copybook(dml.append("end\n").toString(), (int) (offset - shortfall), (int) offset);
    }

    private void members(List<DataItem> items, String above, Scope scope) {
        for (int from = 0, to = 1; from < items.size(); from = to++) {
            while (to < items.size() && !items.get(to).redefines.isEmpty()) to++;
            if (to - from == 1) {
                item(items.get(from), above, scope, false);
            } else {
                union(items.subList(from, to), above, scope);
            }
        }
    }

    private void union(List<DataItem> views, String above, Scope scope) {
        align(views.getFirst(), scope);
        String name =
                scope.names().next(spelt(views.getFirst().name.isEmpty() ? "FILLER" : views.getFirst().name, "_union"));
        Scope inner = scope.inner(name, false);
        long start = offset;
        long longest = start;
        long shortest = Long.MAX_VALUE;
        dml.append(scope.indent()).append("union\n");
        for (DataItem view : views) {
            if (!view.redefines.isEmpty()
                    && view.level > 1
                    && views.stream().noneMatch(other -> other.name.equals(view.redefines)))
                throw view.position.error(view.redefines + " is not the item just before the one that redefines it");
            offset = start;
            item(view, above, inner, true);
            longest = Math.max(longest, offset);
            shortest = Math.min(shortest, offset - shortfall);
        }
        dml.append(scope.indent()).append("end ").append(name).append(";\n");
        inner.paths().forEach((cobol, path) -> scope.paths().put(cobol, name + "." + path));
        offset = longest;
        shortfall = longest - shortest;
    }

    private static String spelt(String cobol, String suffix) {
        String name = cobol.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_") + suffix;
        return KEYWORDS.contains(name) ? name + "_" : name;
    }

    private void item(DataItem item, String above, Scope scope, boolean isView) {
        String qualified = above + "." + item.name;
        if (item.isGroup()
                && item.most == 0
                && !isView
                && (item.name.isEmpty() || (scope.sized() && hasOuterCount(item)))) {
            members(item.children, qualified, scope);
            return;
        }
        if (!isView) align(item, scope);
        String name = scope.names().next(item.name.isEmpty() ? "filler_" + ++fillers : spelt(item.name, ""));
        long start = offset;
        String remark = "";
        shortfall = 0;
        if (item.isGroup()) {
            group(item, qualified, name, scope);
        } else {
            Storage storage = Storage.of(item, options.ibmFloats());
            boolean national = isNationalText(item, scope);
            dml.append(scope.indent())
                    .append(
                            item.name.isEmpty()
                                    ? "string(" + storage.bytes() + ")"
                                    : national
                                            ? "charset(\"UTF-16BE\") string(" + storage.bytes() / 2 + ")"
                                            : storage.dml());
            offset += storage.bytes();
            remark = national ? "" : storage.remark();
            if (item.most == 0 && !storage.isText()) scope.paths().put(qualified, name);
        }
        long each = offset - start;
        boolean counted = !item.dependingOn.isEmpty() && scope.sized();
        if (item.most > 0) {
            dml.append('[')
                    .append(counted ? checkedCount(item, scope) : item.most)
                    .append(']');
            offset = start + each * item.most;
            shortfall = item.dependingOn.isEmpty() ? 0 : each * (item.most - item.least);
        }
        if (offset > MAX_BYTES) throw item.position.error("the record is longer than 16 MiB");
        dml.append(' ')
                .append(name)
                .append(item.name.isEmpty() && !item.isGroup() && item.most == 0 ? " = \"\";" : ";")
                .append(remark.isEmpty() ? "" : " // " + remark)
                .append('\n');
        if (counted) leaveSpare(item, each, scope);
    }

    /** Off the mainframe its byte order is not known, and in a union its bytes need not be UTF-16 at all. */
    private boolean isNationalText(DataItem item, Scope scope) {
        return item.picture.matches("N[N()\\d]*")
                && !item.usage.equals("DISPLAY-1")
                && scope.sized()
                && Recoding.of(options.charset()).isEbcdic();
    }

    private static String checkedCount(DataItem table, Scope scope) {
        String count = count(table, scope);
        return "if (" + count + " >= " + table.least + " && " + count + " <= " + table.most + ") " + count
                + " else force_error(\"" + count + " is outside OCCURS " + table.least + " TO " + table.most + "\")";
    }

    private void group(DataItem item, String qualified, String name, Scope scope) {
        Scope inner = scope.inner(item.most == 0 ? name : null, true);
        long start = offset;
        dml.append(scope.indent()).append("record\n");
        members(item.children, qualified, inner);
        // Each item of a table must start as the first does.
        int alignment =
                item.most == 0 ? 1 : item.all().mapToInt(this::alignment).max().orElse(1);
        slack(inner, Math.floorMod(start - offset, alignment));
        dml.append(scope.indent()).append("end");
        if (item.most == 0) inner.paths().forEach((cobol, path) -> scope.paths().put(cobol, name + "." + path));
    }

    private static boolean hasOuterCount(DataItem group) {
        Set<String> names = group.all().map(item -> item.name).collect(Collectors.toSet());
        return group.all()
                .anyMatch(item -> !item.dependingOn.isEmpty()
                        && !names.contains(item.dependingOn.substring(item.dependingOn.lastIndexOf('.') + 1)));
    }

    private static String count(DataItem table, Scope scope) {
        String pattern = Stream.of(table.dependingOn.split("\\.", -1))
                .map(name -> "\\." + Pattern.quote(name))
                .collect(Collectors.joining("(\\..*)?", ".*", ""));
        List<String> found = scope.paths().keySet().stream()
                .filter(name -> name.matches(pattern))
                .toList();
        if (found.size() != 1)
            throw table.position.error("the count " + table.dependingOn
                    + " must be one numeric item before this table, and inside any table that holds it");
        return requireNonNull(scope.paths().get(found.getFirst()));
    }

    private void leaveSpare(DataItem table, long each, Scope scope) {
        if (options.spare() == Copybook.Spare.IN_PLACE)
            padding(scope, "(" + table.most + " - " + count(table, scope) + ") * " + each);
        if (options.spare() != Copybook.Spare.AT_END) return;
        if (scope.path() == null)
            throw table.position.error(
                    "this table varies within another, so say how its records are framed: 'framing: rdw', 'framing: none' or 'occurs: full'");
        spare.add("(" + table.most + " - " + scope.path() + count(table, scope) + ") * " + each);
    }

    private int alignment(DataItem item) {
        return item.aligned && !item.isGroup()
                ? Storage.of(item, options.ibmFloats()).alignment()
                : 1;
    }

    private void align(DataItem item, Scope scope) {
        slack(scope, Math.floorMod(-offset, alignment(item)));
    }

    private void slack(Scope scope, int bytes) {
        if (bytes > 0) padding(scope, Integer.toString(bytes));
        offset += bytes;
    }

    private void padding(Scope scope, String bytes) {
        dml.append(scope.indent())
                .append("void(")
                .append(bytes)
                .append(") ")
                .append(scope.names().next("filler_" + ++fillers))
                .append(" = \"\";\n");
    }
}
