package dev.abovo.connectors.database;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.connectors.Secrets;
import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.source.Spelling;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.JobFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A statement with a JDBC {@code ?} in place of each {@code :name}, and {@code ??} for each {@code ?} of an operator.
 *
 * @param verb its first word, in lower case
 */
record Sql(String text, String verb, List<Argument> arguments) {
    /** What is bound at one place: a field of the record or, if {@code field} is negative, a parameter's value. */
    record Argument(int field, String value) {}

    /** The starts of statements that would end the phase's transaction. */
    private static final Set<String> TRANSACTION_VERBS = Set.of("begin", "start", "commit", "rollback", "end", "abort");

    private static final Set<String> DEFINING_VERBS =
            Set.of("create", "alter", "drop", "truncate", "rename", "grant", "revoke", "comment", "analyze");

    private static final Pattern TOKEN = Pattern.compile(
            "(?s)(?<blank>\\s++|--[^\\n]*+|/\\*.*?\\*/)|[eE]'(?:[^'\\\\]++|\\\\.|'')*+'|'[^']*+'|\"[^\"]*+\"|`[^`]*+`|(?<tag>\\$(?:[a-zA-Z_]\\w*+)?\\$).*?\\k<tag>|::|(?<!\\w):(?<name>[a-zA-Z_]\\w*+)|\\w[\\w$]*+|.");

    /** Whether a setting holds SQL itself, and not the name of a file. */
    static boolean isInline(Setting setting) {
        SourceText source = setting.source();
        return source == null || !source.text().strip().matches("(?i).*\\.sql");
    }

    static Sql statement(Definition definition, Setting setting) {
        List<Sql> script = script(definition, setting);
        if (script.size() > 1) throw setting.position().error("expected one statement, but found " + script.size());
        return script.getFirst();
    }

    /** The statements in a setting or in the file that it names. Names are fields of the input, or else parameters. */
    static List<Sql> script(Definition definition, Setting setting) {
        Position position = setting.position();
        String script = read(setting);
        if (script.contains("${"))
            throw position.error(
                    "no value is pasted into SQL; write :NAME instead of ${NAME}, without quotes, and it is bound");
        List<Sql> statements = new ArrayList<>();
        StringBuilder text = new StringBuilder();
        List<Argument> arguments = new ArrayList<>();
        String verb = "";
        String previous = "";
        int openBlocks = 0;
        for (Matcher token = TOKEN.matcher(script + "\n;"); token.find(); ) {
            String word = token.group();
            if (word.equals("'") || word.equals("\""))
                throw position.error("a " + word + " in this SQL is never closed");
            if (token.group("blank") == null) {
                String keyword = word.toLowerCase(Locale.ROOT);
                if (verb.equals("create")) openBlocks += nesting(previous, keyword, openBlocks > 0);
                previous = keyword;
            }
            if (word.equals(";") && openBlocks == 0) {
                if (TRANSACTION_VERBS.contains(verb))
                    throw position.error(
                            "a phase is one transaction, which Abovo begins and commits; leave out '" + verb + "'");
                if (!verb.isEmpty()) statements.add(new Sql(text.toString(), verb, List.copyOf(arguments)));
                text.setLength(0);
                arguments.clear();
                verb = "";
                continue;
            }
            if (verb.isEmpty() && token.group("blank") == null) verb = word.toLowerCase(Locale.ROOT);
            String name = token.group("name");
            if (name != null) arguments.add(argument(definition, name, position));
            // The driver reads question marks in pairs from the left, so a placeholder must not touch an operator.
            if (name != null) {
                text.append(script.startsWith("?", token.end()) ? "? " : "?");
            } else {
                text.append(word.equals("?") ? "??" : word);
            }
        }
        if (openBlocks > 0) throw position.error("a 'begin atomic' in this SQL has no 'end'");
        if (statements.isEmpty()) throw position.error("expected SQL, but found no statement");
        return statements;
    }

    /** Whether a word opens (1) or closes (-1) a block in a routine's body, where a semicolon ends no statement. */
    private static int nesting(String previous, String word, boolean inBody) {
        if (previous.equals("begin") && word.equals("atomic")) return 1;
        if (!inBody || previous.equals(".") || previous.equals("as")) return 0;
        return word.equals("case") ? 1 : word.equals("end") ? -1 : 0;
    }

    private static String read(Setting setting) {
        if (isInline(setting)) return setting.text();
        Path file = Secrets.besidePlan(setting);
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (IOException e) {
            throw setting.position().error("cannot read " + file + ": " + JobFailure.reason(e));
        }
    }

    private static Argument argument(Definition definition, String name, Position position) {
        RecordType format = definition.inputs().isEmpty()
                ? RecordType.EMPTY
                : definition.input().format();
        if (format.indexOf(name) >= 0) return new Argument(format.indexOf(name), "");
        try {
            return new Argument(-1, definition.parameter(name, position));
        } catch (PlanError unknown) {
            if (format.size() == 0) throw unknown;
            throw position.error(":" + name + " is no parameter, and an "
                    + Spelling.unknown(
                            "field",
                            name,
                            format.fields().stream().map(Field::name).toList()));
        }
    }

    /** A statement of Abovo's own making, with a {@code ?} for each of these fields. */
    static Sql binding(String text, List<Integer> fields) {
        return new Sql(
                text, "", fields.stream().map(field -> new Argument(field, "")).toList());
    }

    boolean defines() {
        return DEFINING_VERBS.contains(verb);
    }

    List<Integer> fields() {
        return arguments.stream()
                .map(Argument::field)
                .filter(field -> field >= 0)
                .toList();
    }

    /** With its parameters bound; the fields are still to be. */
    PreparedStatement prepare(Database database) throws SQLException {
        PreparedStatement statement = database.prepare(text);
        for (int i = 0; i < arguments.size(); i++) {
            if (arguments.get(i).field() < 0)
                statement.setString(i + 1, arguments.get(i).value());
        }
        return statement;
    }
}
