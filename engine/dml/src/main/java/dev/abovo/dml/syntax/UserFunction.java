package dev.abovo.dml.syntax;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.DmlType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function of a transform. A type is null where the function takes its caller's. */
public record UserFunction(
        Position position, String name, Parameter result, List<Parameter> parameters, List<Statement> body) {
    public record Parameter(String name, @Nullable DmlType type) {}
}
