package dev.abovo.components.files;

import dev.abovo.components.Definition;
import dev.abovo.components.Rejects;
import dev.abovo.components.Setting;
import dev.abovo.components.Subset;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.Compression;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How records name files. Since the names are data, each must lead into one folder.
 *
 * @param rule gives a record's name
 * @param anyEnding whether the plan says that the files hold DML records, whatever they are called
 */
record FileNames(Routine rule, Path folder, boolean anyEnding, boolean written) {
    /** The endings of files that would be misread or miswritten as DML records. */
    private static final Pattern OTHER_KIND =
            Pattern.compile("(?i).*\\.(csv|tsv|parquet|arrow|jsonl|xml|sas7bdat|icff)(\\.(gz|zst|bz2))?");
    /** From the expression {@code filename}, or else the transform's {@code get_filename}. */
    static FileNames plan(Definition definition, @Nullable Program program, boolean written) {
        Routine rule = definition.expression(definition.optional("filename"), 0, DmlCompiler.Wanted.TEXT);
        if (rule == null && program != null)
            rule = definition
                    .compiler()
                    .function(
                            program, "get_filename", List.of(definition.input().format()), DmlCompiler.Wanted.TEXT);
        if (rule == null)
            throw definition.position().error("give a 'filename', or a transform with the function get_filename(in)");
        Setting path = definition.optional("path");
        definition.choice("as", "dml");
        try {
            return new FileNames(
                    rule,
                    Path.of(path == null ? "" : path.text()).toAbsolutePath().normalize(),
                    definition.optional("as") != null,
                    written);
        } catch (InvalidPathException _) {
            throw definition.required("path").position().error("expected the path of a folder");
        }
    }

    /** The rows with a usable name, carrying it in one spelling, from the folder on. */
    Subset evaluate(Rejects rejects, Subset rows) {
        Subset named = rejects.evaluate(rule, rows);
        Scratch scratch = named.batch().scratch();
        long names = scratch.column(named.size());
        Map<String, Long> seen = new HashMap<>();
        for (int row = 0; row < named.size(); row++) {
            long given = Mem.word(named.columns()[0], row);
            try {
                if (given == Word.NULL) throw new RecordError("the file name is NULL");
                Mem.setWord(
                        names,
                        row,
                        seen.computeIfAbsent(Text.string(given), name -> Text.of(scratch, relative(name, given))));
            } catch (RecordError error) {
                rejects.note(named, List.of(new Routine.Failure(row, error)));
            }
        }
        return rejects.survivors(named.carrying(names));
    }

    private String relative(String name, long given) {
        if (name.isBlank() || name.chars().anyMatch(c -> c == 0xFFFD || Character.isISOControl(c)))
            throw new RecordError(Quoting.quote(given), "not the name of a file");
        if (!anyEnding && OTHER_KIND.matcher(name.stripTrailing()).matches())
            throw new RecordError(
                    Quoting.quote(given),
                    "this component handles only files of plain DML records; if this is one, say 'as: dml'");
        if (written && Compression.ofPath(name.stripTrailing()) != Compression.NONE)
            throw new RecordError(Quoting.quote(given), "this component does not compress; choose another ending");
        Path path = folder.resolve(name.stripTrailing()).normalize();
        if (!path.startsWith(folder) || path.equals(folder))
            throw new RecordError(
                    Quoting.quote(given), "the file is outside " + folder + "; set 'path' to a folder that holds it");
        return folder.relativize(path).toString();
    }

    Path resolve(long name) {
        return folder.resolve(Text.string(name));
    }
}
