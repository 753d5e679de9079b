package dev.abovo.dml.compile;

import dev.abovo.dml.type.Field;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiled DML, ready to run over the rows of a batch on any thread. */
public final class Routine {
    /** A row that failed, with the number of the input record that is to blame, or -1 if no one of them is. */
    public record Failure(int row, RecordError error, int input) {
        public Failure(int row, RecordError error) {
            this(row, error, -1);
        }
    }

    /** The columns that a run wrote. They hold nothing of use in the rows that failed. */
    public record Outcome(long[] outputs, List<Failure> failures) {}

    /**
     * What a run works on.
     *
     * @param batches one per record parameter, aligned row for row
     * @param extras further columns, as the {@link DmlCompiler} method that made the routine says
     * @param groupCells holds the text of groups' temporaries
     */
    public record Arguments(
            List<Batch> batches,
            long[] extras,
            @Nullable Globals globals,
            @Nullable Cells groupCells) {}

    private final Kernel prototype;
    private final List<Slot> slots;
    private final List<RecordType> inputs;
    private final List<String> places;
    private final int outputs;
    private final boolean stateful;
    private final boolean readsPartition;

    Routine(Ir body, List<RecordType> inputs, int outputs, Context context) {
        Emitter emitter = new Emitter();
        try {
            prototype = emitter.emit(body);
        } catch (IllegalArgumentException | IllegalAccessException | ClassFormatError tooLarge) {
            throw context.position().error("this transform is too large to compile; split it into several components");
        }
        slots = emitter.slots();
        this.inputs = inputs;
        this.outputs = outputs;
        places = context.places();
        stateful = context.isStateful();
        readsPartition = context.readsPartition();
    }

    /** Whether it uses {@link Globals}, and so must see its records one batch at a time, in order. */
    public boolean isStateful() {
        return stateful;
    }

    boolean readsPartition() {
        return readsPartition;
    }

    /** The fields that it reads from one of its inputs. */
    public Demand demand(int input) {
        Demand demand = new Demand();
        for (Slot slot : slots) {
            if (slot.input() == input && (slot.use() == Slot.Use.VALUES || slot.use() == Slot.Use.STORED))
                demand.add(slot.column());
        }
        return demand;
    }

    /** Makes the columns that a run will read from its first input. */
    public void load(Batch batch) {
        for (Slot slot : slots) {
            if (slot.input() == 0 && slot.use() == Slot.Use.VALUES) batch.values(slot.column());
        }
    }

    public Outcome run(Arguments arguments) {
        Batch first = arguments.batches().getFirst();
        Kernel kernel = prototype.fresh();
        kernel.scratch = first.scratch();
        kernel.globals = arguments.globals();
        kernel.groupCells = arguments.groupCells();
        if (readsPartition) kernel.origins = Origin.firstPresent(arguments.batches());
        kernel.columns = new long[slots.size()];
        long[] written = new long[outputs];
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            kernel.columns[i] = switch (slot.use()) {
                case VALUES -> arguments.batches().get(slot.input()).values(slot.column());
                case STORED -> arguments.batches().get(slot.input()).stored(slot.column());
                case EXTRA -> arguments.extras()[slot.column()];
                case OUTPUT -> first.scratch().column(first.size());
            };
            if (slot.use() == Slot.Use.OUTPUT) written[slot.column()] = kernel.columns[i];
        }
        List<Failure> failures = new ArrayList<>();
        for (; kernel.row < first.size(); kernel.row++) {
            try {
                kernel.run(first.size());
                break;
            } catch (Kernel.BadSlot bad) {
                Slot slot = slots.get(bad.slot);
                Field field = inputs.get(slot.input()).field(slot.column());
                long stored = Mem.word(arguments.batches().get(slot.input()).stored(slot.column()), kernel.row);
                failures.add(new Failure(
                        kernel.row, RecordError.invalid(field.type(), stored).in(field.name()), slot.input()));
            } catch (RecordError error) {
                failures.add(new Failure(kernel.row, error.in(places.get(kernel.place))));
            }
            kernel.place = 0;
        }
        return new Outcome(written, failures);
    }

    /** Called by compiled code that traps errors, as {@code is_error} does. */
    static long trap(RuntimeException thrown) {
        if (thrown instanceof Kernel.BadSlot || (thrown instanceof RecordError error && !error.isFatal()))
            return Word.BAD;
        throw thrown;
    }
}
