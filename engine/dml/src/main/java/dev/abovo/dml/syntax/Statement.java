package dev.abovo.dml.syntax;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement or rule, as parsed. */
public sealed interface Statement {
    /** Without a type, the variable takes its value's. */
    record Let(
            Position position,
            @Nullable FieldType type,
            String name,
            @Nullable Expr value) implements Statement {}

    record Assign(Position position, String name, Expr value) implements Statement {}

    record If(Expr condition, Statement then, Statement otherwise) implements Statement {}

    record While(Expr condition, Statement body) implements Statement {}

    record Block(List<Statement> statements) implements Statement {}

    record Evaluate(Expr call) implements Statement {}

    /** The field is a dotted path: empty for a rule on the whole result, and ending in {@code *} for a wildcard. */
    record Rule(Position position, String result, String field, int priority, Expr value) implements Statement {
        /** The priority of a plain {@code ::}. */
        public static final int LAST = Integer.MAX_VALUE;
    }
}
