package dev.abovo.compiler;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Setting;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.formats.cobol.Copybook;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Puts the values of parameters into a plan's settings, and into the DML files that they name.
 *
 * @param loaded takes the text of each such file, by its path
 */
record Substitution(Parameters parameters, Path file, Map<String, String> loaded) implements SourceText.Includes {
    Setting apply(Setting setting) {
        SourceText text = setting.source();
        if (text != null)
            return new Setting(
                    setting.position(),
                    new SourceText(parameters.substitute(text.text(), text.start()), text.start(), text.indent(), this),
                    null,
                    null);
        if (setting.items() != null) {
            List<Setting> items = new ArrayList<>();
            for (Setting item : setting.items()) items.add(apply(item));
            return new Setting(setting.position(), null, items, null);
        }
        Map<String, Setting.Entry> entries = new LinkedHashMap<>();
        requireNonNull(setting.entries())
                .forEach((key, entry) -> entries.put(key, new Setting.Entry(entry.position(), apply(entry.value()))));
        return new Setting(setting.position(), null, null, entries);
    }

    /** Reads a file, which is relative to the one that names it. */
    @Override
    public SourceText load(String name, Position from) {
        return load(name, from, Copybook.isNamed(name));
    }

    /** A copybook, and all that it copies, is taken as it stands: a dollar sign in a picture is a byte of the record. */
    private SourceText load(String name, Position from, boolean isCobol) {
        try {
            Path path = file.resolveSibling(name);
            Sources sources = parameters.sources();
            Path real = Objects.requireNonNullElse(sources.real(path), path);
            Position start = new Position(
                    (real.equals(sources.real(path.normalize())) ? path.normalize() : path).toString(), 1, 1);
            String text = isCobol ? sources.text(path) : parameters.substitute(sources.text(path), start);
            loaded.put(real.toString(), text);
            Substitution within = new Substitution(parameters, Path.of(start.file()), loaded);
            return new SourceText(text, start, 0, isCobol ? (copied, at) -> within.load(copied, at, true) : within);
        } catch (IOException e) {
            throw from.error("cannot read " + file.resolveSibling(name) + ": " + JobFailure.reason(e));
        } catch (InvalidPathException e) {
            throw from.error("this is not a file name: " + e.getReason());
        }
    }
}
