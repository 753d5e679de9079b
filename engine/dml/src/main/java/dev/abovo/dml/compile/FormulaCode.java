package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.Formula;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.FieldCodec;
import dev.abovo.memory.Scratch;
import java.util.BitSet;

/** A condition or a size of a record format, compiled to read the stored bytes of earlier fields from a frame. */
public final class FormulaCode {
    private final BitSet fields = new BitSet();
    private final ThreadLocal<Kernel> kernels;

    public FormulaCode(Formula formula, RecordType earlier, DmlCompiler.Wanted wanted) {
        Position position = formula.expression().position();
        Context context = new Context(new DmlCompiler(false), formula.program());
        Value.Fields record = new Value.Fields(earlier, index -> read(earlier, index), null);
        Scalar value = new ExpressionCompiler(context, Scope.ofFields(record)).scalar(formula.expression());
        context.mistakes().throwIfAny();
        if (context.isStateful() || context.readsPartition())
            throw position.error("a format can use constants and earlier fields, but no state");
        Kernel prototype = new Emitter()
                .emit(
                        Ir.kernel(
                                "give",
                                DmlCompiler.convert(value, wanted, position).ir()),
                        position);
        kernels = ThreadLocal.withInitial(prototype::fresh);
    }

    private Scalar read(RecordType record, int index) {
        fields.set(index);
        Field field = record.field(index);
        return new Scalar(
                field.type(),
                Ir.call(new FieldCodec(record, index), "value", Ir.kernel("framed", Ir.constant(index))),
                field.nullable());
    }

    /** Throws the {@link PlanError} that using a computed field would. */
    public static void check(RecordType.Computed field, RecordType record) {
        Context context = new Context(new DmlCompiler(false), field.formula().program());
        ExpressionCompiler.computed(context, Value.Fields.ofInput(record, 0, null), field);
        context.mistakes().throwIfAny();
    }

    /** The fields that it reads. */
    public BitSet fields() {
        return fields;
    }

    public long evaluate(Scratch scratch, long frame) {
        Kernel kernel = kernels.get();
        if (kernel.scratch != scratch) kernel.scratch = scratch;
        kernel.frame = frame;
        kernel.row = 0;
        kernel.run(1);
        return kernel.result;
    }
}
