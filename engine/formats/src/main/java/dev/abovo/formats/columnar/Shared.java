package dev.abovo.formats.columnar;

import dev.abovo.memory.Grant;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import java.util.concurrent.atomic.AtomicInteger;

/** Memory that several pieces of a file point into. The last to let go frees it. */
public class Shared {
    private final AtomicInteger holders = new AtomicInteger(1);
    private final Scratch memory;

    /** Its maker is the first holder. */
    public Shared(Grant grant) {
        memory = new Scratch(grant, 4096 - Mem.SLACK);
    }

    public final Scratch memory() {
        return memory;
    }

    public final void hold() {
        holders.incrementAndGet();
    }

    public final void release() {
        if (holders.decrementAndGet() > 0) return;
        memory.close();
        freed();
    }

    protected void freed() {}
}
