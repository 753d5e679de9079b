package dev.abovo.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.BitSet;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class NumaTest {
    @Test
    void spreadsWorkersByTheCpusThatEachNodeAllows() {
        BitSet allowed = new BitSet();
        allowed.set(2, 10);
        Numa numa = Numa.described(allowed, cpu -> cpu / 4);
        assertThat(IntStream.range(0, 4).map(worker -> numa.nodeOfWorker(worker, 4)))
                .containsExactly(0, 1, 1, 2);
    }

    @Test
    void runsUnpinnedWithoutTheLibrary() {
        assertThat(Numa.through("libnuma-that-is-absent.so")).isSameAs(Numa.UNPINNED);
    }

    @Test
    void pinsWithinTheCpuSetOfTheProcess() throws Exception {
        assumeTrue(Native.LibNuma.load("libnuma.so.1") != null, "needs libnuma");
        FutureTask<Void> onItsOwnThread = new FutureTask<>(
                () -> {
                    BitSet all = Native.affinity();
                    BitSet one = new BitSet();
                    one.set(all.nextSetBit(0));
                    Native.setAffinity(one);
                    Numa numa = Numa.through("libnuma.so.1");
                    Native.setAffinity(all);
                    numa.pin(0);
                    assertThat(Native.affinity()).isEqualTo(one);
                },
                null);
        new Thread(onItsOwnThread).start();
        onItsOwnThread.get();
    }
}
