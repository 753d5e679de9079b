package dev.abovo.runner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.compiler.Evaluation;
import dev.abovo.dml.source.SourceText;

final class EvalCommand implements Command {
    @Override
    public Synopsis synopsis() {
        return new Synopsis("eval", "EXPRESSION", "Prints the value of a DML expression.");
    }

    @Override
    public void run(Arguments arguments, Console console) {
        byte[] value = Evaluation.of(SourceText.of("expression", arguments.operand()));
        console.out().writeBytes(value == null ? "NULL".getBytes(UTF_8) : value);
        console.out().println();
    }
}
