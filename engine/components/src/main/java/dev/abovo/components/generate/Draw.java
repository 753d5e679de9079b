package dev.abovo.components.generate;

import dev.abovo.memory.Batch;
import dev.abovo.memory.ColumnBatch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Shape;

/** Gives one field's word for the record of any index. */
interface Draw {
    long word(Scratch scratch, long index);

    /** The number that is drawn, as a length. One that is none makes its record fail when it is assigned. */
    default int size(Scratch scratch, long index) {
        long number = word(scratch, index);
        return Numbers.scale(number) == 0 ? Math.clamp(Numbers.digits(number), 0, 1 << 20) : 0;
    }

    default long column(Scratch scratch, long first, int rows) {
        long column = scratch.column(rows);
        for (int row = 0; row < rows; row++) Mem.setWord(column, row, word(scratch, first + row));
        return column;
    }

    /** A batch for drawn columns, with a row for each index. */
    static ColumnBatch emptyBatch(Shape shape, Batch indexes) {
        return new ColumnBatch(shape, indexes.scratch(), indexes.size(), true)
                .withStored(Batch.ORIGIN, indexes.stored(Batch.ORIGIN));
    }
}
