package dev.abovo.components.continuous;

import static java.util.Objects.requireNonNull;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.DmlCompiler;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.syntax.Program;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Operators;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Mem;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Operator;
import dev.abovo.runtime.Wiring;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** Reads a queue in a batch job: until it is drained, up to an end marker, or while a condition holds. */
final class BatchSubscribe implements Component {
    private static final long PAUSE_NANOS = 20_000_000;

    @Override
    public Declaration declaration() {
        return new Declaration(
                "batch-subscribe",
                Inputs.NONE,
                Node.Role.READS,
                "queue",
                "subscriber",
                "format",
                "multiline",
                "until",
                "while");
    }

    @Override
    public Blueprint plan(Definition definition) {
        RecordType format = definition.format();
        definition.port("out", Flow.of(format));
        String queue = definition.required("queue").text();
        String subscriber = DurableQueue.subscriberName(definition.required("subscriber"));
        boolean toMarker = definition.choice("until", "drained", "end-marker").equals("end-marker");
        Setting given = definition.optional("while");
        Routine condition = given == null
                ? null
                : definition
                        .compiler()
                        .expression(Program.parseExpression(given.dml()), format, DmlCompiler.Wanted.TRUTH);
        return wiring -> new Operator() {
            private @Nullable Subscription opened;

            @Override
            public void start() {
                opened = new Subscription(wiring, queue, subscriber);
            }

            @Override
            public void finish() {
                Subscription subscription = requireNonNull(opened);
                QueuePlace again = subscription.endInDoubt();
                if (again != null) {
                    subscription.take(again, null);
                } else {
                    subscription.take(
                            end(subscription, toMarker),
                            condition == null ? null : sieve(wiring, definition.compiler(), condition));
                }
            }
        };
    }

    private static QueuePlace end(Subscription subscription, boolean toMarker) {
        Subscription.Bounds all = new Subscription.Bounds(Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE, toMarker);
        while (true) {
            Subscription.Portion portion = subscription.waiting(all);
            if (!toMarker || portion.ending() == Subscription.Ending.MARKER) return portion.end();
            if (portion.ending() == Subscription.Ending.FORMAT) throw subscription.otherFormat(portion.end());
            if (Thread.interrupted()) throw new JobFailure("the job was interrupted");
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }

    /** Wants the records before the first for which a condition is not true. */
    private static Subscription.Sieve sieve(Wiring wiring, DmlCompiler compiler, Routine condition) {
        Evaluator evaluator = new Evaluator(wiring, compiler, Threshold.ABORT);
        return (worker, batch) -> {
            Routine.Outcome outcome = evaluator.run(worker, condition, List.of(batch), new long[0], null);
            Routine.Failure failure =
                    outcome.failures().isEmpty() ? null : outcome.failures().getFirst();
            for (int row = 0; row < batch.size(); row++) {
                if (failure != null && failure.row() == row)
                    throw new JobFailure(
                            wiring.about(worker, batch, row, failure.error().describe()));
                if (Mem.word(outcome.outputs()[0], row) != Operators.TRUE) return row;
            }
            return batch.size();
        };
    }
}
