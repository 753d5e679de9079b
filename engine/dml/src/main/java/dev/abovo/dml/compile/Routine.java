package dev.abovo.dml.compile;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.value.RecordError;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Cells;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Origin;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    private final List<LookupSite> sites;
    private final boolean profligate;
    private final List<String> places;
    private final int outputs;
    private final boolean stateful;
    private final boolean readsPartition;

    Routine(Ir body, int outputs, Context context) {
        Emitter emitter = new Emitter();
        prototype = emitter.emit(body, context.position());
        slots = emitter.slots();
        sites = context.lookups().sitesFor(slots);
        profligate = emitter.isProfligate();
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
        addOwnDemand(input, demand);
        for (LookupSite site : sites) {
            if (site.keys() != null) site.keys().addOwnDemand(input, demand);
        }
        return demand;
    }

    private void addOwnDemand(int input, Demand demand) {
        for (Slot slot : slots) {
            if (slot.input() == input && (slot.use() == Slot.Use.VALUES || slot.use() == Slot.Use.STORED))
                demand.add(slot.column());
        }
    }

    /** Makes the columns that a run will read from its first input. */
    public void load(Batch batch) {
        for (Slot slot : slots) {
            if (slot.input() == 0
                    && slot.use() == Slot.Use.VALUES
                    && slot.field().isTopLevel()) batch.values(slot.column());
        }
    }

    public Outcome run(Arguments arguments) {
        try (Probes probes = sites.isEmpty() ? null : new Probes(sites, arguments)) {
            return run(arguments, probes);
        }
    }

    Outcome run(Arguments arguments, @Nullable Probes probes) {
        Batch first = arguments.batches().getFirst();
        Kernel kernel = prototype.fresh();
        kernel.scratch = first.scratch();
        kernel.probes = probes;
        kernel.globals = arguments.globals();
        kernel.groupCells = arguments.groupCells();
        if (readsPartition) kernel.origins = Origin.firstPresent(arguments.batches());
        kernel.columns = new long[slots.size()];
        long[] written = new long[outputs];
        List<Map<String, Long>> splits = new ArrayList<>();
        for (int i = 0; i < arguments.batches().size(); i++) splits.add(new HashMap<>());
        for (int i = 0; i < slots.size(); i++) {
            Slot slot = slots.get(i);
            kernel.columns[i] = slot.input() < 0
                    ? requireNonNull(probes).column(slot)
                    : switch (slot.use()) {
                        case VALUES, STORED -> slot.of(arguments.batches().get(slot.input()), splits.get(slot.input()));
                        case EXTRA -> arguments.extras()[slot.column()];
                        case OUTPUT -> first.scratch().column(first.size());
                    };
            if (slot.use() == Slot.Use.OUTPUT) written[slot.column()] = kernel.columns[i];
        }
        Run run = new Run(kernel, arguments.batches(), splits);
        if (profligate) {
            run.frugally(first);
        } else {
            run.upTo(first.size());
        }
        return new Outcome(written, run.failures);
    }

    /** A kernel on its way through one batch. */
    private final class Run {
        private static final int FRUGAL_BYTES = 1 << 20;

        private final Kernel kernel;
        private final List<Batch> batches;
        private final List<Map<String, Long>> splits;
        private final List<Failure> failures = new ArrayList<>();

        /** The stored columns of fields that proved not to be valid, by slot. */
        private final Map<Integer, Long> invalid = new HashMap<>();

        Run(Kernel kernel, List<Batch> batches, List<Map<String, Long>> splits) {
            this.kernel = kernel;
            this.batches = batches;
            this.splits = splits;
        }

        void upTo(int end) {
            for (; kernel.row < end; kernel.row++) {
                try {
                    kernel.run(end);
                    break;
                } catch (Kernel.BadSlot bad) {
                    failures.add(invalid(bad.slot));
                } catch (RecordError error) {
                    failures.add(new Failure(kernel.row, error.in(places.get(kernel.place))));
                }
                kernel.place = 0;
            }
            kernel.row = end;
        }

        private Failure invalid(int number) {
            Slot slot = slots.get(number);
            long stored = invalid.computeIfAbsent(
                    number,
                    _ -> slot.input() < 0
                            ? requireNonNull(kernel.probes).column(slot.stored())
                            : slot.field().stored(batches.get(slot.input()), splits.get(slot.input())));
            RecordError error = RecordError.invalid(slot.field().field().type(), Mem.word(stored, kernel.row));
            return new Failure(kernel.row, error.in(slot.field().toString()), slot.input());
        }

        /** Once the rules have taken much memory, each further row gives back all but its results. */
        void frugally(Batch first) {
            long limit = first.scratch().used() + FRUGAL_BYTES;
            while (kernel.row < first.size() && first.scratch().used() < limit) upTo(kernel.row + 1);
            if (kernel.row == first.size()) return;
            try (Scratch passing = first.scratch().sibling()) {
                kernel.scratch = passing;
                for (int row = kernel.row; row < first.size(); row++) {
                    upTo(row + 1);
                    if (failures.isEmpty() || failures.getLast().row() != row) keep(first.scratch(), row);
                    passing.reset();
                }
            }
        }

        private void keep(Scratch scratch, int row) {
            for (int i = 0; i < slots.size(); i++) {
                Word word = slots.get(i).word();
                if (word != Word.PLAIN)
                    Mem.setWord(kernel.columns[i], row, word.copy(scratch, Mem.word(kernel.columns[i], row)));
            }
        }
    }

    /** Called by compiled code that traps errors, as {@code is_error} does. */
    static long trap(RuntimeException thrown) {
        if (thrown instanceof Kernel.BadSlot || (thrown instanceof RecordError error && !error.isFatal()))
            return Word.BAD;
        throw thrown;
    }
}
