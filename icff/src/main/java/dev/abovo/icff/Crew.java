package dev.abovo.icff;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Ledger;
import dev.abovo.memory.Scratch;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The threads that write a file. */
public interface Crew {
    /** A piece of work, of which one step must come after that of the piece before. */
    interface Task {
        void run(int lane, Scratch scratch, Consumer<Runnable> inTurn);
    }

    /** The number of lanes. A lane is one thread's at a time. */
    int size();

    /** Runs a numbered task for each number below a count. */
    void each(int count, IntConsumer task);

    /** Runs tasks until there are no more. They are claimed by one thread at a time. */
    void drain(Supplier<@Nullable Task> tasks);

    /** The calling thread. */
    static Crew alone(Ledger ledger) {
        return new Crew() {
            @Override
            public int size() {
                return 1;
            }

            @Override
            public void each(int count, IntConsumer task) {
                for (int number = 0; number < count; number++) task.accept(number);
            }

            @Override
            public void drain(Supplier<@Nullable Task> tasks) {
                try (Grant grant = ledger.grant(0)) {
                    Scratch scratch = new Scratch(grant, 1 << 20);
                    for (Task task; (task = tasks.get()) != null; scratch.reset()) task.run(0, scratch, Runnable::run);
                }
            }
        };
    }
}
