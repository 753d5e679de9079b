package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.syntax.Expr;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Operators;
import dev.abovo.dml.value.RecordError;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.Conversion;
import dev.abovo.formats.RecordParser;
import dev.abovo.formats.parquet.ParquetReader;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The {@code select} of an input, and what it says of records whose least and greatest values alone are known. */
final class Selection implements ParquetReader.Pruner {
    /** A comparison of a field with a constant. If it fails at both ends of a range, it fails throughout. */
    private record Bound(int field, Routine test) {}

    private final Routine select;
    private final List<Bound> bounds = new ArrayList<>();

    private Selection(Routine select) {
        this.select = select;
    }

    static @Nullable Selection of(Definition definition, RecordType format) {
        Setting given = definition.optional("select");
        if (given == null) return null;
        Expr condition = Program.parseExpression(given.dml());
        DmlCompiler compiler = new DmlCompiler(false);
        Selection selection = new Selection(compiler.expression(condition, format, DmlCompiler.Wanted.TRUTH));
        if (selection.select.isStateful())
            throw given.position()
                    .error("this expression depends on earlier records; put it in a filter-by-expression");
        selection.addBounds(condition, format, compiler);
        return selection;
    }

    /** Takes the comparisons that the condition starts with, since only those are tried on every record. False once past them. */
    private boolean addBounds(Expr condition, RecordType format, DmlCompiler compiler) {
        if (!(condition instanceof Expr.Call call) || call.parts().size() != 2) return false;
        if (call.name().equals("&&") || call.name().equals("and"))
            return addBounds(call.parts().getFirst(), format, compiler)
                    && addBounds(call.parts().getLast(), format, compiler);
        int field = call.parts().getFirst() instanceof Expr.Name name ? format.indexOf(name.name()) : -1;
        Expr other = call.parts().getLast();
        if (field < 0 || !List.of("==", "<", "<=", ">", ">=").contains(call.name())) return false;
        boolean ordered = format.field(field).type().kind().isTemporal()
                ? other instanceof Expr.Cast cast
                        && cast.type().kind().isTemporal()
                        && cast.operand() instanceof Expr.Constant
                : other instanceof Expr.Constant constant
                        && constant.literal().kind().isExact();
        if (!ordered) return false;
        for (String operator : call.name().equals("==") ? List.of("<=", ">=") : List.of(call.name()))
            bounds.add(new Bound(
                    field,
                    compiler.expression(
                            new Expr.Call(call.position(), operator, call.parts()), format, DmlCompiler.Wanted.TRUTH)));
        return true;
    }

    Demand demand() {
        return select.demand(0).copy();
    }

    private static Routine.Outcome run(Routine routine, Batch batch) {
        return routine.run(new Routine.Arguments(List.of(batch), new long[0], null, null));
    }

    @Override
    public boolean excludes(Batch range, BitSet known) {
        for (Bound bound : bounds) {
            if (!known.get(bound.field())) return false;
            Routine.Outcome outcome = run(bound.test(), range);
            if (!outcome.failures().isEmpty()) return false;
            if (!Columns.contains(outcome.outputs()[0], range.size(), Operators.TRUE)) return true;
        }
        return false;
    }

    /** The records for which the condition holds. One for which it fails, or is NULL, is bad. */
    RecordParser.Parsed apply(RecordParser.Parsed parsed, BatchReader.Piece piece) {
        Batch batch = parsed.batch();
        if (batch.size() == 0) return parsed;
        Routine.Outcome outcome = run(select, batch);
        List<Routine.Failure> failures = new ArrayList<>(outcome.failures());
        BitSet dropped = new BitSet();
        for (int row = 0; row < batch.size(); row++) {
            long truth = Mem.word(outcome.outputs()[0], row);
            if (truth == Word.NULL)
                failures.add(new Routine.Failure(
                        row,
                        new RecordError("the select expression is NULL; test with is_defined, or use first_defined")));
            if (truth != Operators.TRUE) dropped.set(row);
        }
        return Conversion.without(parsed, batch, failures, dropped, piece);
    }
}
