package dev.abovo.components.lookup;

import dev.abovo.icff.Crew;
import dev.abovo.icff.Workshop;
import dev.abovo.runtime.Gate;
import dev.abovo.runtime.Job;
import dev.abovo.runtime.Wiring;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job's workers, as they write an ICFF for one component. Not to be used from a worker. */
public record JobCrew(Wiring wiring) implements Crew {
    private static final int BATCH_ROWS = 4096;

    public static Workshop workshop(Wiring wiring, long memory) {
        return workshop(wiring.job(), memory, new JobCrew(wiring));
    }

    static Workshop workshop(Job job, long memory, Crew crew) {
        return new Workshop(
                job.ledger(),
                memory,
                job.spillArea(),
                crew,
                Math.clamp(job.options().morselBytes() / 32, 1, BATCH_ROWS));
    }

    @Override
    public int size() {
        return wiring.workers().count();
    }

    @Override
    public void each(int count, IntConsumer task) {
        wiring.workers().each(count, (worker, number) -> wiring.timed(worker, () -> task.accept(number)));
    }

    @Override
    public void drain(Supplier<@Nullable Task> tasks) {
        Gate gate = new Gate(wiring.workers());
        wiring.pump(worker -> {
            Task task = tasks.get();
            return task == null
                    ? null
                    : () -> task.run(worker.index(), worker.scratch(), step -> {
                        gate.enter(worker);
                        step.run();
                        gate.leave(worker);
                    });
        });
    }
}
