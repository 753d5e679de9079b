package dev.abovo.mfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;
import java.util.zip.CRC32C;

/**
 * A kind of small file that the engine keeps for itself. It is UTF-8 text: a line with its name and version, lines of
 * tab-separated cells, and a line with the CRC-32C of all before it. A cell's tabs, line ends and % are written as %XX.
 */
public record Sealed(String kind, int version) {
    private static final int MAX_BYTES = 64 << 20;

    public byte[] encode(List<List<String>> rows) {
        StringBuilder text = new StringBuilder(magic() + version + "\n");
        for (List<String> row : rows) {
            StringJoiner line = new StringJoiner("\t", "", "\n");
            for (String cell : row)
                line.add(cell.replace("%", "%25").replace("\t", "%09").replace("\n", "%0A"));
            text.append(line);
        }
        return (text + seal(text.toString())).getBytes(UTF_8);
    }

    private String magic() {
        return "abovo " + kind + " ";
    }

    private static String seal(String text) {
        CRC32C crc = new CRC32C();
        crc.update(text.getBytes(UTF_8));
        return "crc32c " + HexFormat.of().toHexDigits((int) crc.getValue()) + "\n";
    }

    /** Whether a file starts as one of this kind does. */
    boolean isKindOf(Path path) throws IOException {
        try (InputStream file = Files.newInputStream(path)) {
            return new String(file.readNBytes(magic().length()), UTF_8).equals(magic());
        }
    }

    /** The rows of a file, which must be whole, of this kind, and no newer than this version. */
    public List<List<String>> read(Path path) throws IOException {
        String text = Files.size(path) > MAX_BYTES ? "" : new String(Files.readAllBytes(path), UTF_8);
        if (!text.startsWith(magic())) throw new IOException("it is not an Abovo " + kind + " file");
        String body = text.substring(0, text.lastIndexOf('\n', text.length() - 2) + 1);
        if (!text.equals(body + seal(body))) throw new IOException("it is damaged, as its checksum shows");
        String[] lines = body.split("\n", -1);
        if (Integer.parseInt(lines[0].substring(magic().length())) > version)
            throw new IOException("a later version of Abovo wrote it; upgrade this one");
        List<List<String>> rows = new ArrayList<>();
        for (int i = 1; i < lines.length - 1; i++) {
            List<String> row = new ArrayList<>();
            for (String cell : lines[i].split("\t", -1))
                row.add(cell.replace("%0A", "\n").replace("%09", "\t").replace("%25", "%"));
            rows.add(row);
        }
        return rows;
    }

    /** Writes the file durably and atomically, by way of one whose name ends in {@code .new}. */
    public void write(Disk disk, Path path, List<List<String>> rows) throws IOException {

        Path staged = path.resolveSibling(path.getFileName() + ".new");
        try (Disk.Handle file = disk.open(staged, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            file.rewrite(encode(rows));
            file.sync();
        }
        disk.rename(staged, path);
        disk.syncFolder(requireNonNull(path.toAbsolutePath().getParent()));
    }
}
