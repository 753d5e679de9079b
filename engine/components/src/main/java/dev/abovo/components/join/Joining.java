package dev.abovo.components.join;

import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.Subset;
import dev.abovo.components.partition.Divisible;
import dev.abovo.components.partition.Division;
import dev.abovo.components.sort.Neighbours;
import dev.abovo.components.sort.RowSorter;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.value.StringFunctions;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.RowLayout;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.FlowBuffer;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * The operator of {@link Join}. It holds all inputs but the driving one in a hash table, and streams that one past it.
 * If they outgrow the table, or the inputs are sorted already, all inputs go through one sorter and are merged.
 */
final class Joining implements Divisible {
    private final Wiring wiring;
    private final JoinRules rules;
    private final JoinOutput output;
    private final Grant grant;
    private final JoinTable table;
    private final RowSorter sorter;
    private final List<Neighbours> orderChecks = new ArrayList<>();
    private final FlowBuffer early;
    private final RowLayout earlyLayout;
    private final ReadWriteLock tableLock = new ReentrantReadWriteLock();
    private final JoinFootprint footprint;
    private int heldInputsOpen;
    private volatile boolean merging;

    Joining(Wiring wiring, JoinRules rules) {
        this.wiring = wiring;
        this.rules = rules;
        long memory = rules.maintainsOrder() ? wiring.memory() / 2 : wiring.memory() - wiring.memory() / 8;
        output = new JoinOutput(wiring, rules);
        grant = wiring.grant(memory);
        table = new JoinTable(wiring, grant, tableLimit(memory));
        sorter = new RowSorter(wiring, grant);
        for (int i = 0; rules.sorted() && i < rules.count(); i++)
            orderChecks.add(new Neighbours(wiring, flow(i), rules.input(i).key(), new Demand()));
        earlyLayout = flow(rules.driving()).rowLayout(used(rules.driving()));
        early = new FlowBuffer(wiring, earlyLayout, wiring.memory() / 8);
        heldInputsOpen = rules.count() - 1;
        merging = rules.alwaysMerges();
        footprint = new JoinFootprint(rules, wiring.workers().count());
        grant.spillsAs(footprint);
    }

    static long tableLimit(long memory) {
        return memory * 2 / 3;
    }

    private Flow flow(int input) {
        return wiring.node().inputs().get(input);
    }

    private Demand used(int input) {
        Demand demand = output.demand(input)
                .add(output.layout(input).demand())
                .add(rules.input(input).key().demand());
        Routine select = rules.input(input).select();
        return select == null ? demand : demand.add(select.demand(0));
    }

    @Override
    public Division division() {
        List<Key> keys = rules.inputs().stream().map(JoinRules.Input::key).toList();
        if (rules.maintainsOrder()) return Division.NONE;
        return output.evaluator().division(rules.sorted() ? new Division.BetweenKeys(keys) : new Division.ByHash(keys));
    }

    @Override
    public Demand demand(int input) {
        Demand demand = used(input);
        if (input == rules.driving()) demand.add(earlyLayout.demand());
        return rules.sorted() ? demand.add(orderChecks.get(input).demand()) : demand;
    }

    @Override
    public void accept(Worker worker, int input, Batch batch) {
        if (input == rules.driving() && heldInputsOpen > 0 && !rules.sorted()) {
            early.send(worker, 0, batch);
            return;
        }
        JoinRules.Input side = rules.input(input);
        Rejects rejects =
                output.evaluator().begin(worker, List.of(batch), List.of(wiring.port("reject" + input)), new long[0]);
        Subset selected = rejects.withValid(side.key(), rejects.filter(side.select(), Subset.all(batch), false));
        rejects.judge(false);
        Batch records = rejects.survivors(selected).batch();
        if (records.size() > 0) take(worker, input, records);
        rejects.finish();
    }

    private void take(Worker worker, int input, Batch batch) {
        Key key = rules.input(input).key();
        long keys = key.of(batch);
        if (rules.sorted()) {
            Neighbours order = orderChecks.get(input);
            order.starts(
                    worker,
                    order.see(worker, batch, keys),
                    true,
                    "sort input " + input + " first, or set sorted-input: false");
        }
        footprint.add(input, keys, output.layout(input), batch);
        long firstOrdinal = worker.ordinals(batch.size());
        if (!rules.nullKeysMatch() && key.isNullable()) keys = isolateNulls(key, batch, keys, input, firstOrdinal);
        if (input == rules.driving() && !merging) {
            new Prober(rules, table, output, worker).probe(batch, keys);
        } else if (!hold(worker, input, batch, keys, firstOrdinal)) {
            Scratch scratch = batch.scratch();
            sorter.add(
                    worker,
                    TaggedKeys.of(scratch, keys, batch.size(), input),
                    Columns.sequence(scratch, firstOrdinal, batch.size()),
                    output.layout(input),
                    batch);
        }
    }

    /** Extends each key that has a NULL in it, so that it equals no other. */
    private static long isolateNulls(Key key, Batch batch, long keys, int input, long firstOrdinal) {
        Scratch scratch = batch.scratch();
        long isolated = scratch.column(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            long text = Mem.word(keys, row);
            if (key.hasNull(batch, row)) {
                long suffix = scratch.allocate(9);
                Mem.putByte(suffix, input);
                Mem.putLong(suffix + 1, Long.reverseBytes(firstOrdinal + row));
                text = StringFunctions.concat(scratch, text, Text.ofShort(suffix, 9));
            }
            Mem.setWord(isolated, row, text);
        }
        return isolated;
    }

    /** Adds records to the table; false if they must be sorted instead. */
    private boolean hold(Worker worker, int input, Batch batch, long keys, long firstOrdinal) {
        if (merging) return false;
        tableLock.readLock().lock();
        try {
            if (!merging && table.add(worker, input, keys, output.layout(input), batch, firstOrdinal)) return true;
        } finally {
            tableLock.readLock().unlock();
        }
        tableLock.writeLock().lock();
        try {
            if (!merging) giveUpTable(worker);
            merging = true;
            return false;
        } finally {
            tableLock.writeLock().unlock();
        }
    }

    private void giveUpTable(Worker worker) {
        try (Scratch scratch = new Scratch(grant)) {
            for (JoinTable.Chunk chunk : table.chunks()) {
                JoinTable.Unpacked rows = chunk.unpack(scratch);
                RowLayout layout = output.layout(chunk.input());
                long payloads = layout.pack(layout.unpack(scratch, rows.payloads(), chunk.rows(), false));
                sorter.add(
                        worker,
                        TaggedKeys.of(scratch, rows.keys(), chunk.rows(), chunk.input()),
                        Columns.sequence(scratch, chunk.firstOrdinal(), chunk.rows()),
                        payloads,
                        chunk.rows());
                scratch.reset();
            }
        }
        table.close();
    }

    @Override
    public void ended(int input) {
        if (input == rules.driving() || --heldInputsOpen > 0) return;
        if (!merging) table.seal();
        early.drain((worker, batch) -> accept(worker, rules.driving(), batch));
    }

    @Override
    public void finish() {
        if (merging) {
            if (rules.maintainsOrder()) output.deferAll(wiring.memory() * 3 / 8);
            new MergeJoiner(wiring, rules, output).join(sorter);
            output.finish();
        } else if (output.wantsUnmatched()) {
            List<JoinTable.Chunk> chunks = table.chunks();
            wiring.workers()
                    .each(
                            chunks.size(),
                            (worker, i) -> wiring.timed(
                                    worker, () -> new Prober(rules, table, output, worker).leftovers(chunks.get(i))));
        }
    }
}
