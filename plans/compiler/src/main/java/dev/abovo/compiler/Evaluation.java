package dev.abovo.compiler;

import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.source.SourceText;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The value of a lone DML expression, compiled as any rule is. */
public final class Evaluation {
    private Evaluation() {}

    /** The value as text, or null for NULL. Throws {@link PlanError}, or {@link JobFailure} if evaluating it fails. */
    public static byte @Nullable [] of(SourceText expression) {
        DmlCompiler compiler = new DmlCompiler(false);
        Routine routine =
                compiler.expression(Program.parseExpression(expression), RecordType.EMPTY, DmlCompiler.Wanted.TEXT);
        try (Ledger ledger = new Ledger(0);
                Grant grant = ledger.grant(0)) {
            Batch row = new ColumnBatch(new RecordCodec(RecordType.ofLines("line")), new Scratch(grant), 1, true);
            Routine.Outcome outcome =
                    routine.run(new Routine.Arguments(List.of(row), new long[0], compiler.newGlobals(grant, 1), null));
            if (!outcome.failures().isEmpty())
                throw new JobFailure(outcome.failures().getFirst().error().describe());
            long text = Mem.word(outcome.outputs()[0], 0);
            return text == Word.NULL ? null : Text.bytes(text);
        }
    }
}
