package dev.abovo.components.continuous;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Page;
import dev.abovo.memory.RowStore;
import dev.abovo.runtime.Wiring;
import java.util.List;
import java.util.function.Consumer;

/**
 * What the two ends of a micrograph share with the component that runs it.
 *
 * @param pages the request's {@link PackedRecords}, which are in the store
 * @param reply takes the results, on one thread at a time
 */
record MicrographRequest(RowStore store, List<Page> pages, Consumer<Batch> reply) {
    static MicrographRequest of(Wiring wiring) {
        return wiring.job().shared(MicrographRequest.class, () -> {
            throw wiring.failure("this plan is a micrograph; run it from another, with run-micrograph");
        });
    }
}
