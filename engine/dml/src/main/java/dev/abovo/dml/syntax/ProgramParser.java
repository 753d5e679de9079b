package dev.abovo.dml.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.type.DmlType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses declarations and functions into a {@link Program}. */
final class ProgramParser {
    private static final int MAX_INCLUDES = 500;

    private final SourceText source;
    private final Program program;
    private final Tokens tokens;
    private final TypeParser types;
    private final StatementParser statements;

    ProgramParser(SourceText source, Program program) {
        this.source = source;
        this.program = program;
        tokens = new Tokens(source);
        types = new TypeParser(tokens, program);
        statements = new StatementParser(tokens, types);
    }

    void parse() {
        while (!tokens.atEnd()) {
            if (!tokens.accept(";")) declaration();
        }
    }

    private void declaration() {
        if (tokens.at("include")) {
            include();
        } else if (tokens.at("type") || tokens.at("metadata")) {
            typeDeclaration();
        } else if (tokens.at("let") || tokens.at("constant")) {
            boolean constant = tokens.next().is("constant");
            for (Statement.Let global : statements.variables()) {
                if (program.globals.put(global.name(), global) != null)
                    throw global.position().error("'" + global.name() + "' is declared twice");
                if (constant) program.constants.add(global.name());
            }
        } else {
            DmlType type = tokens.peek(1).is("::") ? null : types.type();
            if (type != null && (tokens.atEnd() || tokens.at(";"))) {
                program.format = type;
            } else {
                function(type);
            }
        }
    }

    /** A path may start with {@code ~} or {@code /~} before a parameter, which by now stands for an absolute path. */
    private void include() {
        Position position = tokens.next().position();
        String name = new String(
                tokens.expect(Token.Sort.STRING, "a file name in quotes").getBytes(ISO_8859_1), UTF_8);
        SourceText included = source.includes().load(name.replaceFirst("^/?~", ""), position);
        if (!program.included.add(included.start().file())) return;
        if (program.included.size() > MAX_INCLUDES)
            throw position.error("a text includes " + MAX_INCLUDES + " files at most");
        new ProgramParser(included, program).parse();
    }

    private void typeDeclaration() {
        boolean isFormat = tokens.accept("metadata");
        tokens.expect("type");
        String name = isFormat && tokens.at("=") ? null : tokens.name("a name for the type");
        tokens.expect("=");
        DmlType type = types.type();
        if (name != null) program.types.put(name, type);
        if (isFormat) program.format = type;
    }

    private void function(@Nullable DmlType resultType) {
        UserFunction.Parameter result = new UserFunction.Parameter(
                tokens.name("a function, such as out :: reformat(in) = begin ... end"), resultType);
        tokens.expect("::");
        Position position = tokens.position();
        String name = tokens.name("the function's name");
        List<UserFunction.Parameter> parameters = new ArrayList<>();
        tokens.expect("(");
        while (!tokens.accept(")")) {
            if (!parameters.isEmpty()) tokens.expect(",");
            DmlType type = types.startsType(0)
                            && !tokens.peek(1).is(",")
                            && !tokens.peek(1).is(")")
                    ? types.type()
                    : null;
            parameters.add(new UserFunction.Parameter(tokens.name("a parameter"), type));
        }
        tokens.expect("=");
        tokens.expect("begin");
        if (program.functions.put(name, new UserFunction(position, name, result, parameters, statements.toEnd()))
                != null) throw position.error("there are two functions named '" + name + "'");
    }
}
