package dev.abovo.components.validate;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Findings;
import dev.abovo.components.Key;
import dev.abovo.components.Rejects;
import dev.abovo.components.join.Pairer;
import dev.abovo.components.join.Pairing;
import dev.abovo.dml.type.Quoting;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Demand;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pairs the records of two flows, and reports each pair whose bytes differ. It also serves as {@code compare-checksums}. */
public final class CompareRecords implements Component {
    private final boolean ofChecksums;

    public CompareRecords(boolean ofChecksums) {
        this.ofChecksums = ofChecksums;
    }

    @Override
    public Declaration declaration() {
        return ofChecksums
                ? new Declaration("compare-checksums", Inputs.ALIKE, Node.Role.CHECKS, "limit")
                : new Declaration(
                        "compare-records",
                        Inputs.ALIKE,
                        Node.Role.CHECKS,
                        "key",
                        "limit",
                        "select",
                        "reject-threshold");
    }

    @Override
    public boolean changesLayout() {
        return true;
    }

    @Override
    public Blueprint plan(Definition definition) {
        definition.port("out", Flow.ofDiagnostics(RecordType.ofLines("message"), Flow.Order.FIXED));
        RecordType format = definition.input().format();
        if (definition.inputs().size() != 2)
            throw definition.position().error("a comparison takes two inputs, as in: [first, second]");
        if (ofChecksums && !format.sameAs(ComputeChecksum.format()))
            throw definition
                    .position()
                    .error("the inputs must be those of compute-checksum: " + ComputeChecksum.format());
        Key key = definition.optional("key") == null ? null : definition.key("key");
        Pairing pairing = Pairing.plan(definition, key != null, true);
        long limit = definition.number("limit", 0, 0);
        definition.holdRecords();
        return wiring -> new Pairer(wiring, pairing, new Comparing(wiring, format, key, new Findings(wiring, limit)));
    }

    private record Comparing(
            Wiring wiring, RecordType format, @Nullable Key key, Findings findings) implements Pairer.Sink {
        private static final int SAME = -1;

        @Override
        public Demand demand(int input) {
            Demand all = new Demand();
            for (int field = 0; field < format.size(); field++) all.add(field);
            return all;
        }

        @Override
        public void accept(Worker worker, Rejects rejects, List<Batch> batches, long[] presence) {
            Batch first = batches.getFirst();
            long differing = Columns.filled(first.scratch(), SAME, first.size());
            for (int field = format.size() - 1; field >= 0; field--)
                mark(first.stored(field), batches.getLast().stored(field), first.size(), field, differing);
            List<String> lines = new ArrayList<>();
            for (int row = 0; row < first.size() && findings.mayNeedMoreThan(lines.size()); row++) {
                int absent =
                        Mem.word(presence[0], row) == Word.NULL ? 0 : Mem.word(presence[1], row) == Word.NULL ? 1 : -1;
                int field = (int) Mem.word(differing, row);
                if (absent < 0 && field == SAME) continue;
                Batch subject = batches.get(absent == 0 ? 1 : 0);
                String what = absent >= 0
                        ? "input " + absent + " has no record to match this one"
                        : difference(batches, field, row);
                lines.add(wiring.about(
                        worker, subject, row, (key == null ? "" : "key " + key.show(subject, row) + ": ") + what));
            }
            findings.report(worker, first, lines);
        }

        private static void mark(long left, long right, int rows, int field, long differing) {
            for (int row = 0; row < rows; row++) {
                long one = Mem.word(left, row);
                long other = Mem.word(right, row);
                if (one != other && (one == Word.NULL || other == Word.NULL || !Text.equal(one, other)))
                    Mem.setWord(differing, row, field);
            }
        }

        private String difference(List<Batch> batches, int field, int row) {
            return "field " + format.field(field).name() + " is "
                    + Quoting.quote(Mem.word(batches.getFirst().stored(field), row)) + " in input 0, but "
                    + Quoting.quote(Mem.word(batches.getLast().stored(field), row)) + " in input 1";
        }
    }
}
