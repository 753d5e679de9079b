package dev.abovo.runtime;

import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Numa;
import dev.abovo.memory.Scratch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs one source at a time on all workers. A worker only ever waits for an earlier morsel, so there is no deadlock.
 * Of several failures, that of the earliest morsel is reported, as it would be by one thread.
 */
public final class Workers {
    /** Unwinds a morsel that comes after one that failed. */
    private static final class Cancelled extends RuntimeException {
        private static final long serialVersionUID = 1;

        Cancelled() {
            super(null, null, false, false);
        }
    }

    private static final long WARM_UP_NANOS = 130_000_000;
    private static final long STARTED = System.nanoTime();
    private static final ScopedValue<Boolean> ON_WORKER = ScopedValue.newInstance();
    private static final int SPINS = 2_000;
    private static final long NAP_NANOS = 20_000;

    private final Worker[] workers;
    private final Numa numa;
    private final ReentrantLock claiming = new ReentrantLock();
    private long morsels;
    private volatile boolean exhausted;
    private volatile long failedMorsel = Worker.IDLE;
    private @Nullable Throwable failure;

    Workers(int count, Supplier<Scratch> scratches, Numa numa) {
        this.numa = numa;
        workers = new Worker[count];
        for (int i = 0; i < count; i++) workers[i] = new Worker(i, numa.nodeOfWorker(i, count), scratches.get());
    }

    public int count() {
        return workers.length;
    }

    public int nodeCount() {
        return numa.nodeCount();
    }

    /** Runs all morsels of the source. Not to be called from a worker. */
    public void pump(Source source) {
        pump(source, workers.length);
    }

    /** Runs one morsel. */
    public void once(Consumer<Worker> task) {
        each(1, (worker, _) -> task.accept(worker));
    }

    /** Runs a morsel for each number below a count. */
    public void each(int count, ObjIntConsumer<Worker> task) {
        AtomicInteger next = new AtomicInteger();
        pump(
                worker -> {
                    int number = next.getAndIncrement();
                    return number < count ? () -> task.accept(worker, number) : null;
                },
                Math.min(count, workers.length));
    }

    private void pump(Source source, int threadCount) {
        exhausted = false;
        // A micrograph runs on the worker that asked for it, since starting threads would be most of its time.
        if (workers.length == 1 && threadCount == 1 && ON_WORKER.isBound()) {
            work(workers[0], source);
            throwFailure();
            return;
        }
        Thread[] threads = new Thread[threadCount];
        for (int i = 0; i < threadCount; i++) {
            Worker worker = workers[i];
            threads[i] = Thread.ofPlatform()
                    .name("worker-" + i)
                    .daemon()
                    .stackSize(16 << 20)
                    .start(() -> ScopedValue.where(ON_WORKER, true).run(() -> work(worker, source)));
        }
        for (Thread thread : threads) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                fail(0, new JobFailure("the job was interrupted"), source);
                for (Thread other : threads) while (other.isAlive()) LockSupport.parkNanos(NAP_NANOS);
            }
        }
        throwFailure();
    }

    private void throwFailure() {
        if (failure instanceof InternalError)
            throw new JobFailure(
                    "an input became unreadable or shorter while the job was reading it; run the job again");
        if (failure instanceof Error error) throw error;
        if (failure != null) throw (RuntimeException) failure;
    }

    private void work(Worker worker, Source source) {
        try {
            numa.pin(worker.node());
            if (worker.index() > 0 && worker.index() == Runtime.getRuntime().availableProcessors() - 1)
                leaveCpuToCompiler();
            for (Runnable morsel; (morsel = claim(worker, source)) != null; worker.endMorsel()) morsel.run();
        } catch (Cancelled _) {
            // The failure that caused this is the one to report.
        } catch (RuntimeException | Error thrown) {
            fail(Math.min(worker.morsel, Worker.IDLE - 1), thrown, source);
        } finally {
            worker.endMorsel();
        }
    }

    /** Until the JIT has compiled the kernels, the last CPU does more good compiling than running them slowly. */
    private void leaveCpuToCompiler() {
        while (!exhausted && failedMorsel == Worker.IDLE && System.nanoTime() - STARTED < WARM_UP_NANOS)
            LockSupport.parkNanos(1_000_000);
    }

    private @Nullable Runnable claim(Worker worker, Source source) {
        for (int spins = 0; !claiming.tryLock(); spins++) {
            if (spins == SPINS) {
                claiming.lock();
                break;
            }
            Thread.onSpinWait();
        }
        try {
            if (failedMorsel != Worker.IDLE) return null;
            worker.morsel = ++morsels;
            Runnable morsel = source.claim(worker);
            if (morsel == null) exhausted = true;
            return morsel;
        } catch (RuntimeException thrown) {
            fail(worker.morsel, thrown, source);
            return null;
        } finally {
            claiming.unlock();
        }
    }

    private void fail(long morsel, Throwable thrown, Source source) {
        synchronized (workers) {
            if (morsel < failedMorsel) {
                failure = thrown;
                failedMorsel = morsel;
            }
        }
        source.cancel();
    }

    /** Waits for a condition that earlier morsels, or work that itself never waits, will bring about. */
    public void await(Worker worker, BooleanSupplier condition) {
        for (int spins = 0; !condition.getAsBoolean() && failedMorsel >= worker.morsel; spins++) {
            if (spins < SPINS) {
                Thread.onSpinWait();
            } else {
                LockSupport.parkNanos(NAP_NANOS);
            }
        }
        if (failedMorsel < worker.morsel) throw new Cancelled();
    }

    /** Whether no morsel between these two is still running. */
    boolean noneBetween(long after, long before) {
        if (after + 1 >= before) return true;
        for (Worker other : workers) {
            long morsel = other.morsel;
            if (morsel > after && morsel < before) return false;
        }
        return true;
    }
}
