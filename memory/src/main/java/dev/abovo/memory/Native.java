package dev.abovo.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The calls into the C library and libnuma. They are declared by hand, each as taking and returning machine words, so
 * that they share one stub. Linking costs tens of milliseconds, so small jobs never load this class.
 */
final class Native {
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(FunctionDescriptor.of(
                    ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG));
    private static final SymbolLookup LIBC = Linker.nativeLinker().defaultLookup();
    private static final MemorySegment MADVISE = LIBC.findOrThrow("madvise");
    private static final int MADV_DONTNEED = 4;
    private static final int MADV_HUGEPAGE = 14;
    private static final int MADV_NOHUGEPAGE = 15;
    private static final int MADV_POPULATE_WRITE = 23;
    private static final int CPU_SET_BYTES = 1024;

    private Native() {}

    /** A kernel that knows neither advice just supplies pages as they are touched. */
    static void populate(long address, long length, boolean hugePages) {
        call(MADVISE, address, length, hugePages ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
        call(MADVISE, address, length, MADV_POPULATE_WRITE);
    }

    /** Gives whole pages back to the kernel at once, whatever the C allocator would do with them. */
    static void discard(long address, long length) {
        call(MADVISE, address, length, MADV_DONTNEED);
    }

    /** The CPUs that the calling thread may use. */
    static BitSet affinity() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment set = arena.allocate(CPU_SET_BYTES, 8);
            call(LIBC.findOrThrow("sched_getaffinity"), 0, CPU_SET_BYTES, set.address());
            return BitSet.valueOf(set.asByteBuffer());
        }
    }

    static void setAffinity(BitSet cpus) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment set = arena.allocate(CPU_SET_BYTES, 8);
            set.asByteBuffer().put(cpus.toByteArray());
            call(LIBC.findOrThrow("sched_setaffinity"), 0, CPU_SET_BYTES, set.address());
        }
    }

    /** Calls a function of the C library. It gives -1 where there is none of that name. */
    static int call(String name, long first, long second, long third) {
        return LIBC.find(name).map(found -> call(found, first, second, third)).orElse(-1);
    }

    private static int call(MemorySegment function, long first, long second, long third) {
        try {
            return (int) (long) CALL.invokeExact(function, first, second, third);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
    }

    record LibNuma(SymbolLookup symbols) {
        /** Null where the library is absent or the kernel has no NUMA support. */
        static @Nullable LibNuma load(String library) {
            try {
                SymbolLookup symbols = SymbolLookup.libraryLookup(library, Arena.global());
                return call(symbols.findOrThrow("numa_available"), 0, 0, 0) < 0 ? null : new LibNuma(symbols);
            } catch (IllegalArgumentException absent) {
                return null;
            }
        }

        int nodeOfCpu(int cpu) {
            return call(symbols.findOrThrow("numa_node_of_cpu"), cpu, 0, 0);
        }

        void allocateLocally() {
            call(symbols.findOrThrow("numa_set_localalloc"), 0, 0, 0);
        }
    }
}
