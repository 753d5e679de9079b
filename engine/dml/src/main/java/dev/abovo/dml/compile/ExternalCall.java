package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.value.DateFunctions;
import dev.abovo.dml.value.Decimals;
import dev.abovo.dml.value.Items;
import dev.abovo.dml.value.Reals;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Calls a {@link DmlFunction}, with words turned into objects and back. */
final class ExternalCall {
    private static final LocalDateTime DAY_ZERO = LocalDate.of(1900, 1, 1).atStartOfDay();

    private final DmlFunction function;
    private final List<Kind> parameters;
    private final Kind result;

    private ExternalCall(DmlFunction function) {
        this.function = function;
        parameters = List.copyOf(function.parameters());
        result = function.result();
    }

    static Scalar compile(DmlFunction function, List<Scalar> arguments, Position position) {
        ExternalCall call = new ExternalCall(function);
        Builtins.checkCount(
                function.name(), arguments.size(), call.parameters.size(), call.parameters.size(), position);
        List<Scalar> operands = new ArrayList<>();
        for (Kind kind : call.parameters)
            operands.add(Conversions.toKind(arguments.get(operands.size()), call.type(kind, position), position));
        Scalar value = Scalar.strict(call.type(call.result, position), operands, words -> {
            Ir column = Ir.call(Items.class, "column", Ir.constant(words.size()));
            for (int i = 0; i < words.size(); i++)
                column = Ir.call(Items.class, "put", column, Ir.constant(i), words.get(i));
            return Ir.call(ExternalCall.class, call, "invoke", column);
        });
        return new Scalar(value.type(), value.ir(), true);
    }

    private FieldType type(Kind kind, Position position) {
        if (kind.isNested() || kind == Kind.NULL)
            throw position.error(function.name() + " is written in Java, and so cannot take or give a " + kind);
        return new FieldType(kind, FieldType.VARIABLE, "", FieldType.ANY_SCALE, Set.of(), null, null).widest();
    }

    long invoke(Scratch scratch, long column) {
        List<Object> arguments = new ArrayList<>(parameters.size());
        for (Kind kind : parameters) arguments.add(object(scratch, kind, Mem.word(column, arguments.size())));
        try {
            Object value = function.apply(arguments);
            return value == null ? Word.NULL : word(scratch, value);
        } catch (RecordError error) {
            throw error;
        } catch (RuntimeException thrown) {
            throw new RecordError(
                    function.name() + " failed: " + thrown.toString().replaceAll("\\p{Cntrl}", " "));
        }
    }

    private static Object object(Scratch scratch, Kind kind, long word) {
        return switch (kind) {
            case DECIMAL -> Numbers.big(word);
            case INTEGER -> Decimals.toLong(scratch, word);
            case REAL -> Reals.value(word);
            case DATE -> DAY_ZERO.toLocalDate().plusDays(Decimals.toLong(scratch, word));
            case DATETIME -> DAY_ZERO.plus(Decimals.toLong(scratch, word), ChronoUnit.MICROS);
            default -> Text.string(word);
        };
    }

    private long word(Scratch scratch, Object value) {
        return switch (result) {
            case DECIMAL -> Decimals.limited(scratch, (BigDecimal) value);
            case INTEGER -> Decimals.ofLong(scratch, (Long) value);
            case REAL -> Reals.word((Double) value);
            case DATE -> Decimals.ofLong(scratch, ChronoUnit.DAYS.between(DAY_ZERO.toLocalDate(), (LocalDate) value));
            case DATETIME -> Decimals.ofLong(scratch, DateFunctions.micros((LocalDateTime) value));
            default -> Text.of(scratch, (String) value);
        };
    }
}
