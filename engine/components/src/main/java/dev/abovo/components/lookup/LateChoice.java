package dev.abovo.components.lookup;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Whether to load an ICFF that was not there when the plan was checked, or to search it in place. It is decided once in
 * each stage, so that the lookup and its source agree even if the file is replaced.
 */
final class LateChoice {
    private final BooleanSupplier lacksIndex;
    private @Nullable Boolean loads;

    LateChoice(BooleanSupplier lacksIndex) {
        this.lacksIndex = lacksIndex;
    }

    private synchronized boolean loads(Wiring wiring) {
        if (loads != null) return loads;
        wiring.job().atEnd(this::forget);
        try {
            loads = lacksIndex.getAsBoolean();
            return loads;
        } catch (JobFailure failure) {
            throw wiring.failure(String.valueOf(failure.getMessage()));
        }
    }

    private synchronized void forget() {
        loads = null;
    }

    Blueprint between(Blueprint loading, Blueprint inPlace) {
        return wiring -> new Operator() {
            private Operator chosen = loading.build(wiring);

            @Override
            public Demand demand(int input) {
                return chosen.demand(input);
            }

            @Override
            public void start() {
                if (!loads(wiring)) chosen = inPlace.build(wiring);
                chosen.start();
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                chosen.accept(worker, input, batch);
            }

            @Override
            public void finish() {
                chosen.finish();
            }
        };
    }
}
