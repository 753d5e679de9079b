package dev.abovo.compiler;

import dev.abovo.components.Setting;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads a YAML file into {@link Setting}s that know their places. Every scalar stays the text that was typed. */
final class PlanFile {
    static final int MAX_DEPTH = 32;
    private static final int MAX_VALUES = 1_000_000;

    private record Anchored(Setting value, int size) {}

    private final Path path;
    private final List<String> lines;
    private final Iterator<Event> events;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;

    private PlanFile(Path path, String text) {
        this.path = path;
        lines = text.lines().toList();
        events = new Parse(LoadSettings.builder()
                        .setCodePointLimit(Sources.MAX_BYTES)
                        .build())
                .parseString(text)
                .iterator();
    }

    static Setting read(Path path, Sources sources) {
        try {
            return new PlanFile(path, sources.text(path)).document();
        } catch (IOException e) {
            throw new PlanError("cannot read " + path + ": " + JobFailure.reason(e));
        } catch (MarkedYamlEngineException e) {
            String hint = String.valueOf(e.getProblem()).contains("TAB")
                    ? ""
                    : "; check the indentation, and quote a value that has ': ', or ${ } or a comma between { }";
            throw position(path, e.getProblemMark())
                    .error("not valid YAML: " + String.valueOf(e.getProblem()).replace('\n', ' ') + hint);
        } catch (YamlEngineException e) {
            throw new PlanError(
                    path + ": not valid YAML: " + String.valueOf(e.getMessage()).replace('\n', ' '));
        }
    }

    private static Position position(Path path, Optional<Mark> mark) {
        return mark.isEmpty()
                ? new Position(path.toString(), 1, 1)
                : new Position(
                        path.toString(), mark.get().getLine() + 1, mark.get().getColumn() + 1);
    }

    private Setting document() {
        events.next();
        if (events.next().getEventId() != Event.ID.DocumentStart) return Setting.of(SourceText.of(path.toString(), ""));
        Setting root = value(events.next(), 0);
        events.next();
        Event after = events.next();
        if (after.getEventId() != Event.ID.StreamEnd)
            throw position(path, after.getStartMark()).error("a second document starts here; a plan is one");
        return root;
    }

    private Setting value(Event event, int depth) {
        Position position = position(path, event.getStartMark());
        if (depth > MAX_DEPTH) throw position.error("this nests more than " + MAX_DEPTH + " deep");
        if (event instanceof AliasEvent alias) {
            Anchored anchored = anchors.get(alias.getAlias().getValue());
            if (anchored == null)
                throw position.error("no anchor is named '" + alias.getAlias() + "'; quote a value that starts with *");
            count(anchored.size(), position);
            return anchored.value();
        }
        int before = values;
        count(1, position);
        Setting value = event instanceof ScalarEvent scalar
                ? scalar(scalar, position)
                : event.getEventId() == Event.ID.SequenceStart ? list(position, depth) : map(position, depth);
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor -> anchors.put(anchor.getValue(), new Anchored(value, values - before)));
        return value;
    }

    private void count(int more, Position position) {
        values += more;
        if (values > MAX_VALUES) throw position.error("the plan has more than " + MAX_VALUES + " values");
    }

    private Setting scalar(ScalarEvent scalar, Position position) {
        String text = scalar.getValue();
        ScalarStyle style = scalar.getScalarStyle();
        if (scalar.getTag().isPresent())
            throw position.error("YAML takes a value that starts with ! as a tag; put it in quotes");
        Position start = new Position(
                position.file(), position.line(), position.column() + (style == ScalarStyle.PLAIN ? 0 : 1));
        int indent = 0;
        if (style == ScalarStyle.LITERAL || style == ScalarStyle.FOLDED) {
            int line = position.line();
            while (line < lines.size() && lines.get(line).isBlank()) line++;
            if (line < lines.size())
                indent = lines.get(line).length()
                        - lines.get(line).stripLeading().length();
            start = new Position(position.file(), position.line() + 1, indent + 1);
        }
        boolean absent = style == ScalarStyle.PLAIN && (text.isEmpty() || text.equals("~"));
        return new Setting(
                position,
                new SourceText(
                        absent ? "" : text, absent ? position : start, absent ? -1 : indent, SourceText.NO_INCLUDES),
                null,
                null);
    }

    /** Whether no value at all was typed, as opposed to an empty string. */
    static boolean isAbsent(Setting setting) {
        return setting.source() != null && setting.source().indent() < 0;
    }

    private Setting list(Position position, int depth) {
        List<Setting> items = new ArrayList<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next())
            items.add(value(next, depth + 1));
        return new Setting(position, null, items, null);
    }

    private Setting map(Position position, int depth) {
        Map<String, Setting.Entry> entries = new LinkedHashMap<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
            Setting key = value(next, depth + 1);
            if (entries.put(key.text(), new Setting.Entry(key.position(), value(events.next(), depth + 1))) != null) {
                throw key.position().error("'" + key.text() + "' stands twice in this map");
            }
        }
        return new Setting(position, null, null, entries);
    }
}
