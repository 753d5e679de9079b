package dev.abovo.formats;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** Makes the masks with the processor's vector instructions. Loaded by name, once its module is. */
final class VectorScanner extends DelimiterScanner {
    private static final VectorSpecies<Byte> BYTES =
            ByteVector.SPECIES_PREFERRED.length() <= 64 ? ByteVector.SPECIES_PREFERRED : ByteVector.SPECIES_512;
    private static final int LANES = BYTES.length();
    private static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

    @Override
    public long scan(long address, int length, int delimiter, long offsets) {
        long count = 0;
        long lines = 0;
        for (int block = 0; block < length; block += 64) {
            long ends = 0;
            long delimiters = 0;
            for (int at = 0; at < 64; at += LANES) {
                ByteVector bytes =
                        ByteVector.fromMemorySegment(BYTES, MEMORY, address + block + at, ByteOrder.LITTLE_ENDIAN);
                ends |= bytes.eq((byte) '\n').toLong() << at;
                delimiters |= bytes.eq((byte) delimiter).toLong() << at;
            }
            long mask = (ends | delimiters) & within(length, block);
            list(mask, block, offsets + 4 * count);
            count += Long.bitCount(mask);
            lines += Long.bitCount(ends & mask);
        }
        return lines << 32 | count;
    }
}
