package dev.abovo.components.sort;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Port;
import dev.abovo.runtime.Tally;
import dev.abovo.runtime.Worker;
import java.util.SplittableRandom;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Draws so many records, each as likely as any other, and keeps their order. Every record gets a lot from the seed and
 * its number, and the lowest lots win; a record whose lot has no real chance is dropped as it comes.
 */
public final class Sample implements Component {
    /** Keeping lots that would be among the lowest 2n + this many, the chance of missing a winner is below 1e-40. */
    private static final int MARGIN = 200;

    @Override
    public Declaration declaration() {
        return new Declaration("sample", Inputs.ONE, Node.Role.HOLDS, "records", "seed");
    }

    /** A random number that is not negative, and depends only on a seed and a record's number. */
    public static long lot(long seed, long number) {
        return new SplittableRandom(seed + number * 0x9E3779B97F4A7C15L).nextLong() >>> 1;
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port(
                "out", definition.input().withLayout(definition.input().layout().withoutBroadcast()));
        definition.dependsOnOrder("which records are drawn");
        long wanted = definition.required("records").number(0, Long.MAX_VALUE);
        long seed = new SplittableRandom(definition.number(
                        "seed", Long.MIN_VALUE, ThreadLocalRandom.current().nextLong()))
                .nextLong();
        return wiring -> new Operator() {
            private final Port out = wiring.port("out");
            private final RowLayout layout = RowSorter.layoutFor(out);
            private final RowSorter byLot = new RowSorter(wiring, wiring.grant(wiring.memory() / 2));
            private final RowSorter byNumber = new RowSorter(wiring, wiring.grant(wiring.memory() / 2));
            private final Tally seen = new Tally(wiring.workers());
            private final Tally drawn = new Tally(wiring.workers());

            @Override
            public Demand demand(int input) {
                return layout.demand();
            }

            @Override
            public void accept(Worker worker, int input, Batch batch) {
                Scratch scratch = batch.scratch();
                long first = seen.add(worker, batch, batch.size());
                long highest = (long) (Long.MAX_VALUE * ((2.0 * wanted + MARGIN) / (first + 1)));
                long rows = scratch.column(batch.size());
                long lots = scratch.column(batch.size());
                long numbers = scratch.column(batch.size());
                int count = 0;
                for (int row = 0; row < batch.size(); row++) {
                    long lot = lot(seed, first + row);
                    if (lot <= highest) {
                        Mem.setWord(rows, count, row);
                        Mem.setWord(lots, count, lot);
                        Mem.setWord(numbers, count++, first + row);
                    }
                }
                byLot.add(worker, RowSorter.keysOf(scratch, count, lots), numbers, layout, batch.select(rows, count));
            }

            @Override
            public void finish() {
                byLot.drain((worker, rows) -> {
                    Scratch scratch = worker.scratch();
                    long payloads = rows.payloads(scratch);
                    int count = Math.clamp(
                            wanted - drawn.add(worker, layout.unpack(scratch, payloads, 0, true), rows.count()),
                            0,
                            rows.count());
                    byNumber.add(worker, RowSorter.keysOf(scratch, count), rows.ordinals(scratch), payloads, count);
                });
                byNumber.drainRecords(layout, out::push);
            }
        };
    }
}
