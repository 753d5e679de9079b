package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.value.FieldPath;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Word;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A column that compiled code reads or writes.
 *
 * @param path for a field of an input, or a member of one
 * @param word for an output, how it holds its values
 */
record Slot(Use use, int input, int column, @Nullable FieldPath path, Word word) {
    enum Use {
        VALUES,
        STORED,
        /** A column that the operator supplies beside its batches. */
        EXTRA,
        OUTPUT
    }

    static Ir of(Use use, int input, FieldPath path) {
        return Ir.slot(new Slot(use, input, path.column(), path, Word.PLAIN));
    }

    static Ir extra(int index) {
        return Ir.kernel("load", Ir.slot(new Slot(Use.EXTRA, 0, index, null, Word.PLAIN)));
    }

    static Ir output(int index, Word word, Ir value) {
        return Ir.kernel("store", Ir.slot(new Slot(Use.OUTPUT, 0, index, null, word)), value);
    }

    static Ir output(int index, Scalar value) {
        return output(index, value.kind().word(), value.ir());
    }

    /** Its column in a batch of its input. */
    long of(Batch batch, Map<String, Long> splits) {
        return use == Use.VALUES ? field().values(batch, splits) : field().stored(batch, splits);
    }

    Slot stored() {
        return new Slot(Use.STORED, input, column, path, word);
    }

    FieldPath field() {
        return requireNonNull(path);
    }

    /** A key that spares a job the linking of a record's own equals and hashCode. */
    String identity() {
        return use + " " + input + " " + (path == null || path.isTopLevel() ? column : path);
    }
}
