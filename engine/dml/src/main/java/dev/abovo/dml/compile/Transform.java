package dev.abovo.dml.compile;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Shape;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A routine that makes a record. Fields that are only copied are not computed, but shared with the input. */
public final class Transform {
    /** How an output field comes about: shared with {@code copied}, or written by the routine in one of its forms. */
    record Source(@Nullable InputField copied, boolean stored) {}

    private final Routine routine;
    private final List<Source> sources;

    Transform(Routine routine, List<Source> sources) {
        this.routine = routine;
        this.sources = sources;
    }

    public Routine routine() {
        return routine;
    }

    /** What one input must supply, given what is wanted of the output. */
    public Demand demand(int input, Demand wanted) {
        Demand demand = routine.demand(input);
        for (int field = 0; field < sources.size(); field++) {
            InputField copied = sources.get(field).copied();
            if (copied != null && copied.input() == input && (wanted.has(field) || wanted.has(Batch.RECORD)))
                demand.add(copied.column());
        }
        return demand;
    }

    /** The output field that is a plain copy of an input's field, or -1. */
    public int copyOf(int input, int field) {
        for (int out = 0; out < sources.size(); out++) {
            InputField copied = sources.get(out).copied();
            if (copied != null && copied.input() == input && copied.column() == field) return out;
        }
        return -1;
    }

    /** The output records, one per input row. The caller must drop the rows that failed. */
    public Batch records(Shape shape, List<Batch> inputs, Routine.Outcome outcome) {
        return new Computed(shape, inputs, outcome.outputs());
    }

    private final class Computed extends Batch {
        private final List<Batch> inputs;
        private final long[] outputs;

        Computed(Shape shape, List<Batch> inputs, long[] outputs) {
            super(
                    shape,
                    inputs.getFirst().scratch(),
                    inputs.getFirst().size(),
                    inputs.getFirst().isLast());
            this.inputs = inputs;
            this.outputs = outputs;
        }

        @Override
        public boolean holdsBytes(int column) {
            if (column < 0) return column == ORIGIN;
            InputField copied = sources.get(column).copied();
            return copied == null
                    ? sources.get(column).stored()
                    : inputs.get(copied.input()).holdsBytes(copied.column());
        }

        @Override
        public boolean hasValues(int field) {
            InputField copied = sources.get(field).copied();
            return copied == null
                    ? super.hasValues(field)
                    : inputs.get(copied.input()).hasValues(copied.column());
        }

        @Override
        protected long loadStored(int column) {
            if (column == ORIGIN) return Origin.firstPresent(inputs);
            InputField copied = sources.get(column).copied();
            return copied == null ? outputs[column] : inputs.get(copied.input()).stored(copied.column());
        }

        @Override
        protected long loadValues(int field) {
            InputField copied = sources.get(field).copied();
            if (copied != null) return inputs.get(copied.input()).values(copied.column());
            return sources.get(field).stored() ? super.loadValues(field) : outputs[field];
        }
    }
}
