package dev.abovo.components;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** The conditions that a record must pass before a transform sees it. */
public final class Selects {
    private Selects() {}

    /** The key {@code select} and the function {@code input_select}, as far as they are there. */
    public static List<Routine> plan(Definition definition, Program program) {
        List<RecordType> in = List.of(definition.input().format());
        return Stream.of(
                        definition.select(),
                        definition.compiler().function(program, "input_select", in, DmlCompiler.Wanted.TRUTH))
                .filter(Objects::nonNull)
                .toList();
    }
}
