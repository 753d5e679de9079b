package dev.abovo.dml.type;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.FormulaCode;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression in a record format, on that record's fields. Formulas with the same text mean the same. */
public final class Formula {
    private final Expr expression;
    private final Program program;
    private final String text;
    private @Nullable FormulaCode code;

    public Formula(Expr expression, Program program, String text) {
        this.expression = expression;
        this.program = program;
        this.text = text;
    }

    public Expr expression() {
        return expression;
    }

    /** The constants and functions that it may use. */
    public Program program() {
        return program;
    }

    /** Compiles it, once only, for the fields that come before it. */
    public synchronized FormulaCode code(List<Field> earlier, DmlCompiler.Wanted wanted) {
        if (code == null) code = new FormulaCode(this, new RecordType(earlier), wanted);
        return code;
    }

    @Override
    public String toString() {
        return text;
    }
}
