package dev.abovo.memory;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Pages that outlast the process, for a checkpoint. The file is a {@link SpillFile}'s: a page with a magic line, the
 * pages of data, a page that lists those, and a last sector that says where that list is.
 */
public final class KeptPages implements AutoCloseable {
    private static final byte[] MAGIC = "abovo pages 1\n".getBytes(UTF_8);
    private static final int ENTRY_BYTES = 24;

    private final SpillArea area;
    private final Path path;
    private final Grant grant;
    private final SpillFile file;

    private KeptPages(SpillArea area, Path path, Grant grant, OpenOption... options) {
        this.area = area;
        this.path = path;
        this.grant = grant;
        try {
            file = new SpillFile(area, path, options);
        } catch (IOException e) {
            throw area.unreadable(e);
        }
    }

    public static KeptPages create(SpillArea area, String name, Grant grant) {
        KeptPages kept = new KeptPages(
                area,
                area.folder().resolve(name),
                grant,
                StandardOpenOption.CREATE,
                StandardOpenOption.TRUNCATE_EXISTING,
                StandardOpenOption.READ,
                StandardOpenOption.WRITE);
        try {
            kept.write(MAGIC);
        } catch (JobFailure failure) {
            kept.close();
            throw failure;
        }
        return kept;
    }

    public static KeptPages open(SpillArea area, String name, Grant grant) {
        return new KeptPages(area, area.folder().resolve(name), grant, StandardOpenOption.READ);
    }

    public SpillFile file() {
        return file;
    }

    /** Writes bytes as a page of their own. */
    public Page write(byte[] bytes) {
        try (Block block = grant.allocate(bytes.length);
                SpillFile.Writer writer = file.writer(grant, bytes.length)) {
            Mem.write(bytes, block.address());
            Page page = writer.write(block.address(), bytes.length, 0);
            writer.flush();
            return page;
        }
    }

    public byte[] read(Page page) {
        try (Block buffer = grant.allocate(SpillFile.bufferBytes(page))) {
            return Mem.read(file.read(page, buffer.address()), page.length);
        }
    }

    /** Ends the file with these lists of its flushed pages, and makes it durable. */
    public void save(List<List<Page>> lists) {
        int bytes = 4;
        for (List<Page> pages : lists) bytes += 4 + ENTRY_BYTES * pages.size();
        ByteBuffer index = ByteBuffer.allocate(bytes).putInt(lists.size());
        for (List<Page> pages : lists) {
            index.putInt(pages.size());
            for (Page page : pages) put(index, page);
        }
        ByteBuffer last = ByteBuffer.allocate(Disk.SECTOR).put(MAGIC);
        put(last, write(index.array()));
        try (Block block = grant.allocate(2L * Disk.SECTOR)) {
            long sector = SpillFile.sectors(block.address());
            Mem.write(last.array(), sector);
            file.append(sector, Disk.SECTOR);
            file.handle().sync();
        } catch (IOException e) {
            throw area.unwritable(e);
        }
    }

    /** The lists that were saved. */
    public List<List<Page>> restore() {
        ByteBuffer index = ByteBuffer.wrap(read(indexPage()));
        List<List<Page>> lists = new ArrayList<>();
        for (int count = index.getInt(); lists.size() < count; ) {
            List<Page> pages = new ArrayList<>();
            for (int left = index.getInt(); left > 0; left--) pages.add(get(index));
            lists.add(pages);
        }
        return lists;
    }

    private Page indexPage() {
        try (Block block = grant.allocate(2L * Disk.SECTOR)) {
            long size = Files.size(path);
            if (size == 0 || size % Disk.SECTOR != 0) throw area.damaged();
            long sector = SpillFile.sectors(block.address());
            file.handle().read(sector, Disk.SECTOR, size - Disk.SECTOR);
            byte[] last = Mem.read(sector, Disk.SECTOR);
            Page page = get(ByteBuffer.wrap(last).position(MAGIC.length));
            boolean within = page.position >= 0 && page.storedLength > 0 && page.position + page.storedLength <= size;
            if (!Arrays.equals(last, 0, MAGIC.length, MAGIC, 0, MAGIC.length)
                    || !within
                    || page.length < page.storedLength
                    || page.length > 256L * page.storedLength) throw area.damaged();
            return page;
        } catch (IOException e) {
            throw area.unreadable(e);
        }
    }

    private static void put(ByteBuffer bytes, Page page) {
        bytes.putInt(page.length)
                .putInt(page.rows())
                .putLong(page.position)
                .putInt(page.storedLength)
                .putInt(page.checksum);
    }

    private static Page get(ByteBuffer bytes) {
        Page page = new Page(0, bytes.getInt(), bytes.getInt());
        page.position = bytes.getLong();
        page.storedLength = bytes.getInt();
        page.checksum = bytes.getInt();
        return page;
    }

    @Override
    public void close() {
        file.close();
    }
}
