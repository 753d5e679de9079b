package dev.abovo.dml.syntax;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Literal;
import dev.abovo.dml.value.Ordering;
import java.util.List;

/** An expression, as parsed. */
public sealed interface Expr {
    Position position();

    /** The expressions directly within this one. */
    default List<Expr> parts() {
        return List.of();
    }

    record Constant(Position position, Literal literal) implements Expr {}

    record Name(Position position, String name) implements Expr {}

    record Member(Position position, Expr record, String field) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(record);
        }
    }

    /** A record literal. */
    record Fields(Position position, List<String> names, List<Expr> parts) implements Expr {}

    /** A copy of a record in which one field has another value. */
    record With(Position position, Expr record, String field, Expr value) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(record, value);
        }
    }

    /** The vector of {@code item} for a counter that runs from zero while the condition holds. */
    record For(Position position, String counter, Expr condition, Expr item) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(condition, item);
        }
    }

    /** The bytes of a value, read as another type. */
    record Reinterpret(Position position, FieldType type, Expr operand) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(operand);
        }
    }

    /** A key in braces, as an argument. */
    record Key(Position position, List<Ordering.Part> order) implements Expr {}

    /** A function, or an operator under its symbol; {@code []} indexes, {@code []=} replaces an item and {@code [vector]} builds a vector. */
    record Call(Position position, String name, List<Expr> parts) implements Expr {}

    record Cast(Position position, FieldType type, Expr operand) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(operand);
        }
    }

    record If(Position position, Expr condition, Expr then, Expr otherwise) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(condition, then, otherwise);
        }
    }

    /** Evaluates {@code value} once, under a name that {@code body} uses. */
    record Bind(Position position, String name, Expr value, Expr body) implements Expr {
        @Override
        public List<Expr> parts() {
            return List.of(value, body);
        }
    }
}
