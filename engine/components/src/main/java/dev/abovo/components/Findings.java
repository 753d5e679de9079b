package dev.abovo.components;

import dev.abovo.memory.Batch;
import dev.abovo.memory.JobFailure;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Tally;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.List;

/** What a check finds wrong: a line on {@code out} for each, in record order, and the job's failure past a limit. */
public final class Findings {
    private final Port out;
    private final Tally found;
    private final long limit;

    public Findings(Wiring wiring, long limit) {
        out = wiring.port("out");
        found = new Tally(wiring.workers());
        this.limit = limit;
    }

    /** Whether a batch that has so many findings need be searched further. */
    public boolean mayNeedMoreThan(int count) {
        return count <= limit;
    }

    public void report(Worker worker, Batch batch, List<String> lines) {
        if (lines.isEmpty()) return;
        long allowed = limit - found.add(worker, batch, lines.size());
        if (allowed < 0) return;
        List<List<String>> records = lines.stream()
                .limit(Math.min(lines.size() - 1, allowed) + 1)
                .map(line -> List.of(line.replace('\n', ' ')))
                .toList();
        out.push(worker, out.codec().of(batch.scratch(), records));
        if (lines.size() > allowed) throw new JobFailure(records.getLast().getFirst());
    }
}
