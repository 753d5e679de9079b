package dev.abovo.formats.parquet;

import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.dml.value.Nested;
import dev.abovo.formats.Chunk;
import dev.abovo.formats.TextColumns;
import dev.abovo.formats.Validation;
import dev.abovo.formats.columnar.Encoding;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;

/** Makes one page for each column of a batch. */
final class PageEncoder {
    /** {@code least} and {@code greatest} are NULL if the page has no value, and BAD if they are not known. */
    record Encoded(byte[] header, Chunk bytes, int plainBytes, int count, int nulls, long least, long greatest) {}

    /** Values with their levels. One whose definition level is below {@code defined} is only a place for something absent. */
    private record Slots(int count, long words, long definitions, long repetitions, int defined, int repeated) {}

    private final Scratch scratch;
    private final CompressionCodec codec;
    private final List<Encoded> pages = new ArrayList<>();

    private PageEncoder(Scratch scratch, CompressionCodec codec) {
        this.scratch = scratch;
        this.codec = codec;
    }

    static List<Encoded> encode(RecordType format, int[] fields, Batch batch, CompressionCodec codec) {
        PageEncoder encoder = new PageEncoder(batch.scratch(), codec);
        long zeros = batch.scratch().zeroed(8L * batch.size());
        for (int field : fields)
            encoder.shred(
                    format.field(field).type(),
                    format.field(field).nullable(),
                    new Slots(batch.size(), batch.values(field), zeros, zeros, 0, 0));
        return encoder.pages;
    }

    private void shred(FieldType type, boolean optional, Slots given) {
        Slots slots = optional ? present(given) : given;
        if (type.kind() == Kind.VECTOR) {
            shred(type.items(), true, items(type.items().kind().word(), slots));
        } else if (type.kind() == Kind.RECORD) {
            for (int member : TextColumns.dataFields(type.members())) {
                long words = scratch.column(slots.count());
                for (int i = 0; i < slots.count(); i++)
                    Mem.setWord(
                            words,
                            i,
                            Validation.member(
                                    scratch, type.members(), Mem.word(slots.words(), i), member, Encoding.LIMITS));
                shred(
                        type.members().field(member).type(),
                        true,
                        new Slots(
                                slots.count(),
                                words,
                                slots.definitions(),
                                slots.repetitions(),
                                slots.defined(),
                                slots.repeated()));
            }
        } else {
            pages.add(page(type, slots));
        }
    }

    private Slots present(Slots slots) {
        long definitions = scratch.column(slots.count());
        for (int i = 0; i < slots.count(); i++)
            Mem.setWord(
                    definitions,
                    i,
                    Mem.word(slots.words(), i) == Word.NULL ? Mem.word(slots.definitions(), i) : slots.defined() + 1);
        return new Slots(
                slots.count(), slots.words(), definitions, slots.repetitions(), slots.defined() + 1, slots.repeated());
    }

    private Slots items(Word kind, Slots lists) {
        int count = 0;
        for (int i = 0; i < lists.count(); i++)
            count = Math.addExact(count, Math.max(1, length(Mem.word(lists.words(), i))));
        Slots items = new Slots(
                count,
                scratch.column(count),
                scratch.column(count),
                scratch.column(count),
                lists.defined() + 1,
                lists.repeated() + 1);
        for (int i = 0, slot = 0; i < lists.count(); i++) {
            long list = Mem.word(lists.words(), i);
            int length = length(list);
            for (int item = 0; item < Math.max(1, length); item++, slot++) {
                Mem.setWord(items.words(), slot, length == 0 ? Word.NULL : Nested.get(scratch, kind, list, item));
                Mem.setWord(
                        items.definitions(), slot, length == 0 ? Mem.word(lists.definitions(), i) : items.defined());
                Mem.setWord(items.repetitions(), slot, item == 0 ? Mem.word(lists.repetitions(), i) : items.repeated());
            }
        }
        return items;
    }

    private static int length(long list) {
        return list == Word.NULL ? 0 : Nested.count(list);
    }

    private Encoded page(FieldType type, Slots slots) {
        Encoding encoding = Encoding.of(type);
        long values = slots.words();
        int present = slots.count();
        if (slots.defined() > 0 && Columns.contains(values, present, Word.NULL)) {
            long rows = scratch.column(present);
            present = Columns.rowsEqualTo(slots.definitions(), present, slots.defined(), rows);
            values = Columns.gather(scratch, values, rows, present);
        }
        if (encoding.width() == 0) values = TextColumns.unpadded(scratch, type, values, present);
        long valueBytes = encoding.width() == 0
                ? Columns.totalLength(values, present) + 4L * present
                : (long) encoding.width() * present;
        long start = scratch.allocate(valueBytes + 4L * slots.count() + 64);
        long at = levels(
                slots.definitions(),
                slots.defined(),
                slots.count(),
                levels(slots.repetitions(), slots.repeated(), slots.count(), start));
        if (encoding.width() == 0) {
            putTexts(values, present, at);
        } else {
            encoding.put(values, present, at, true);
        }
        Chunk plain = new Chunk(start, Math.toIntExact(at + valueBytes - start), false);
        Chunk packed = PageCodecs.compress(codec, plain, scratch);
        long[] range = type.kind().word() == Word.NUMBER ? range(values, present) : new long[] {Word.BAD, Word.BAD};
        return new Encoded(
                header(slots.count(), plain.length(), packed),
                packed,
                plain.length(),
                slots.count(),
                slots.count() - present,
                range[0],
                range[1]);
    }

    private static void putTexts(long texts, int count, long start) {
        long at = start;
        for (int i = 0; i < count; i++) {
            long text = Mem.word(texts, i);
            int length = Text.length(text);
            Mem.putInt(at, length);
            Mem.copyLoosely(Text.address(text), at + 4, length);
            at += 4 + length;
        }
    }

    /** Words of one scale order as their numbers do. */
    private static long[] range(long numbers, int count) {
        if (count == 0) return new long[] {Word.NULL, Word.NULL};
        long first = Mem.word(numbers, 0);
        long least = first;
        long greatest = first;
        long differing = 0;
        for (int i = 0; i < count; i++) {
            long number = Mem.word(numbers, i);
            least = Math.min(least, number);
            greatest = Math.max(greatest, number);
            differing |= number ^ first;
        }
        return Word.isWide(first) || Numbers.scale(differing) != 0
                ? new long[] {Word.BAD, Word.BAD}
                : new long[] {least, greatest};
    }

    /** Writes levels after their length, as one run if they are all alike and bit-packed if not. */
    private static long levels(long levels, int highest, int count, long start) {
        if (highest == 0) return start;
        boolean alike = true;
        for (int i = 0; i < count; i++) alike &= Mem.word(levels, i) == Mem.word(levels, 0);
        long at = start + 4;
        for (long header = alike ? (long) count << 1 : (count + 7L) / 8 << 1 | 1; header != 0; header >>>= 7)
            Mem.putByte(at++, (int) (header & 0x7F | (header > 0x7F ? 0x80 : 0)));
        if (alike) Mem.putByte(at++, (int) Mem.word(levels, 0));
        int bits = ColumnPage.bits(highest);
        for (int group = 0; !alike && group < count; group += 8, at += bits) {
            long packed = 0;
            for (int i = group; i < Math.min(count, group + 8); i++)
                packed |= Mem.word(levels, i) << bits * (i - group);
            Mem.putLong(at, packed);
        }
        Mem.putInt(start, (int) (at - start - 4));
        return at;
    }

    private static byte[] header(int count, int plainBytes, Chunk packed) {
        CRC32 crc = new CRC32();
        crc.update(Mem.segment(packed.address(), packed.length()).asByteBuffer());
        org.apache.parquet.format.Encoding levels = org.apache.parquet.format.Encoding.RLE;
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            Util.writePageHeader(
                    new PageHeader(PageType.DATA_PAGE, plainBytes, packed.length())
                            .setCrc((int) crc.getValue())
                            .setData_page_header(new DataPageHeader(
                                    count, org.apache.parquet.format.Encoding.PLAIN, levels, levels)),
                    bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
