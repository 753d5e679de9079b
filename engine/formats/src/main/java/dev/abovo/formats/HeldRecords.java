package dev.abovo.formats;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Word;
import org.jspecify.annotations.Nullable;

/** Whole records that an operator held. If a field is wanted, they are laid end to end and parsed as a file would be. */
final class HeldRecords extends Batch {
    private final RecordCodec codec;
    private final long records;
    private final long origins;
    private @Nullable Batch fields;

    HeldRecords(RecordCodec codec, Scratch scratch, long records, int rows, long origins, boolean last) {
        super(codec, scratch, rows, last);
        this.codec = codec;
        this.records = records;
        this.origins = origins;
    }

    @Override
    public boolean holdsBytes(int column) {
        return true;
    }

    @Override
    protected long loadStored(int column) {
        if (column == RECORD) return records;
        if (column == ORIGIN) return origins != 0 ? origins : scratch().zeroed(8L * size());
        if (fields == null) fields = parse();
        return fields.stored(column);
    }

    /** A record that repeats the one before, as a join's often do, is parsed once. */
    private Batch parse() {
        long distinct = scratch().column(size());
        long rows = scratch().column(size());
        int count = 0;
        long previous = Word.NULL;
        for (int row = 0; row < size(); row++) {
            long record = Mem.word(records, row);
            Mem.setWord(distinct, count, record);
            count += record != previous && record != Word.NULL ? 1 : 0;
            Mem.setWord(rows, row, record == Word.NULL ? -1 : count - 1);
            previous = record;
        }
        Chunk bytes = codec.writer().lay(scratch(), distinct, count);
        Batch parsed = codec.parser().reparse(scratch(), bytes);
        return count == size() ? parsed : parsed.select(rows, size());
    }
}
