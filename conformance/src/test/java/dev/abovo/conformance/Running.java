package dev.abovo.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.abovo.compiler.PlanCompiler;
import dev.abovo.runtime.Job;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** A continuous job on a thread of its own. Closing drains it. */
final class Running implements AutoCloseable {
    private final Job job;
    private final CompletableFuture<Void> outcome;

    Running(Sandbox sandbox, String components) {
        sandbox.compile(components, Map.of());
        try {
            Path plan = Files.move(
                    sandbox.path("plan.yaml"), sandbox.path("running.yaml"), StandardCopyOption.REPLACE_EXISTING);
            job = new Job(PlanCompiler.compile(plan, Map.of()), sandbox.options(Sandbox.Way.PLAIN), false);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        outcome = CompletableFuture.runAsync(job::run, Thread.ofPlatform().daemon()::start);
    }

    /** Copies a folder of the project. */
    static void copy(String folder, Path target) throws IOException {
        Path source = Sandbox.PROJECT.resolve(folder);
        for (Path path : FaultyDisk.tree(source)) Files.copy(path, target.resolve(source.relativize(path)));
    }

    /** Fails if the job ends first. */
    void await(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            assertThat(outcome).isNotDone();
            LockSupport.parkNanos(2_000_000);
        }
    }

    void awaitComputePoints(long count) {
        await(() -> job.computePoints() >= count);
    }

    @Override
    public void close() {
        job.drain();
        try (job) {
            outcome.join();
        }
        assertThat(job.ledger().used()).as("off-heap bytes leaked").isZero();
    }
}
