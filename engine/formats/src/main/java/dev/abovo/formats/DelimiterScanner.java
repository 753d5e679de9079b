package dev.abovo.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.abovo.memory.Mem;
import dev.abovo.memory.PinnedText;
import dev.abovo.memory.Text;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Finds the line ends and delimiters of a chunk, by turning each 64 bytes into a mask with a bit for each.
 *
 * <p>The Vector API does that far faster, but only once the JIT has compiled it, and only on some processors. A job
 * with much input therefore tries it out on a thread of its own, and workers switch to it once it has proved faster.
 */
public abstract class DelimiterScanner {
    private static final long WORTHWHILE_BYTES = 200 << 20;
    private static final AtomicBoolean TRIED = new AtomicBoolean();
    private static final AtomicReference<@Nullable DelimiterScanner> PROVEN = new AtomicReference<>();

    static DelimiterScanner best() {
        return Objects.requireNonNullElse(PROVEN.get(), Portable.INSTANCE);
    }

    /** Says that this many bytes are about to be read. */
    public static void expect(long bytes) {
        if (bytes >= WORTHWHILE_BYTES && !TRIED.getAndSet(true))
            Thread.ofPlatform().name("vector-trial").daemon().start(DelimiterScanner::tryVectors);
    }

    /** Null if the JVM will not load the API. Naming its module at launch would cost every job its cached start. */
    public static @Nullable DelimiterScanner vectors() {
        try {
            Class.forName("jdk.internal.module.Modules")
                    .getMethod("loadModule", String.class)
                    .invoke(null, "jdk.incubator.vector");
            return Class.forName(DelimiterScanner.class.getPackageName() + ".VectorScanner")
                    .asSubclass(DelimiterScanner.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | LinkageError unavailable) {
            return null;
        }
    }

    private static void tryVectors() {
        DelimiterScanner vectors = vectors();
        int length = 64 * 4 + 7;
        PinnedText sample = new PinnedText(("a,b,c,d,e,f,g,h,i,j,k,l,m,n,o,p,q,r,s,t,u,v,w,x,y,z,0,1,2,3,4,5\n"
                        + "some,text of a more usual kind\n".repeat(40))
                .getBytes(UTF_8));
        PinnedText offsets = new PinnedText(new byte[4 * length + 256]);
        for (int round = 0; vectors != null && round < 400; round++) {
            // Past the first rounds the compiler has been asked, and there is nothing to do but wait for it.
            long theirs = time(vectors, sample, length, offsets, round < 20 ? 100 : 16);
            if (theirs * 4 < time(best(), sample, length, offsets, 16) * 3) {
                PROVEN.set(vectors);
                return;
            }
            LockSupport.parkNanos(3_000_000);
        }
    }

    /** The least time of several scans. */
    private static long time(DelimiterScanner scanner, PinnedText sample, int length, PinnedText offsets, int times) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < times; i++) {
            long start = System.nanoTime();
            scanner.scan(sample.address(), length, ',', offsets.address());
            least = Math.min(least, System.nanoTime() - start);
        }
        return least;
    }

    /**
     * Writes the offset of each as an int, and up to {@link Mem#SLACK} bytes of junk after them. Returns their number
     * in the low half of a long, and the number of line ends in the high half.
     */
    public abstract long scan(long address, int length, int delimiter, long offsets);

    /** The bits of a block's mask that lie within the chunk. */
    static long within(int length, int block) {
        return -1L >>> Math.max(0, block + 64 - length);
    }

    /** Writes twelve offsets whether or not the mask has that many, since that is cheaper than a wrong guess. */
    static void list(long mask, int block, long offsets) {
        long rest = four(four(four(mask, block, offsets), block, offsets + 16), block, offsets + 32);
        for (long at = offsets + 48; rest != 0; at += 16) rest = four(rest, block, at);
    }

    private static long four(long mask, int base, long at) {
        return two(two(mask, base, at), base, at + 8);
    }

    private static long two(long mask, int base, long at) {
        long rest = mask & (mask - 1);
        Mem.putInt(at, base + Long.numberOfTrailingZeros(mask));
        Mem.putInt(at + 4, base + Long.numberOfTrailingZeros(rest));
        return rest & (rest - 1);
    }

    /** Eight bytes at a time, in plain arithmetic. */
    public static final class Portable extends DelimiterScanner {
        private static final Portable INSTANCE = new Portable();

        /** Multiplying by this gathers the high bit of each byte in the top byte. */
        private static final long GATHER = 0x0002040810204081L;

        @Override
        public long scan(long address, int length, int delimiter, long offsets) {
            long pattern = (delimiter & 0xFF) * Text.ONES;
            long count = 0;
            long lines = 0;
            for (int block = 0; block < length; block += 64) {
                long mask = 0;
                int lineEnds = 0;
                for (int i = 0; i < 8; i++) {
                    long word = Mem.word(address + block, i);
                    long ends = Text.matches(word, '\n' * Text.ONES);
                    lineEnds += Long.bitCount(ends);
                    mask |= (ends | Text.matches(word, pattern)) * GATHER >>> 56 << 8 * i;
                }
                mask &= within(length, block);
                list(mask, block, offsets + 4 * count);
                count += Long.bitCount(mask);
                lines += block + 64 <= length ? lineEnds : lineEnds(address + block, length - block);
            }
            return lines << 32 | count;
        }

        private static int lineEnds(long address, int length) {
            int count = 0;
            for (int at = 0; at < length; at++) {
                if (Mem.getByte(address + at) == '\n') count++;
            }
            return count;
        }
    }
}
