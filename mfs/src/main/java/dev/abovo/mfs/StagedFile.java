package dev.abovo.mfs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Disk;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFileAttributes;
import java.util.UUID;

/** The hidden files beside an output: its new bytes, its old ones for a rollback, and the claim on it. */
public record StagedFile(Path target) {
    private static final int MAX_LINKS = 40;
    private static final int MAX_NAME_CHARS = 48;

    /** Follows links, so that replacing a file keeps any link to it. */
    public static StagedFile beside(Path requested, Disk disk) throws IOException {
        Path target = requested.toAbsolutePath();
        for (int links = 0; Files.isSymbolicLink(target); links++) {
            if (links == MAX_LINKS) throw new IOException("too many levels of symbolic links");
            target = target.resolveSibling(Files.readSymbolicLink(target));
        }
        Path folder = requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) createDurably(disk, folder);
        return new StagedFile(folder.toRealPath().resolve(target.getFileName()));
    }

    private static void createDurably(Disk disk, Path folder) throws IOException {
        Path parent = requireNonNull(folder.getParent());
        if (!Files.isDirectory(parent)) createDurably(disk, parent);
        disk.createFolders(folder);
        disk.syncFolder(parent);
    }

    private Path hidden(String ending) {
        String name = target.getFileName().toString();
        return target.resolveSibling(
                "." + (name.length() <= MAX_NAME_CHARS ? name : UUID.nameUUIDFromBytes(name.getBytes(UTF_8)))
                        + ".abovo-" + ending);
    }

    public Path path() {
        return hidden("new");
    }

    public Path backup() {
        return hidden("old");
    }

    Path claim() {
        return hidden("claim");
    }

    Path folder() {
        return requireNonNull(target.getParent());
    }

    /** Gives a new file the mode, and where permitted the owners, of the target. */
    void passAccessTo(Path file) throws IOException {
        if (!Files.exists(target)) return;
        PosixFileAttributes old = Files.readAttributes(target, PosixFileAttributes.class);
        PosixFileAttributeView view = Files.getFileAttributeView(file, PosixFileAttributeView.class);
        view.setPermissions(old.permissions());
        try {
            view.setGroup(old.group());
            view.setOwner(old.owner());
        } catch (FileSystemException _) {
            // Only root may give a file away.
        }
    }

    /** Keeps the target's present bytes, by a second name where the disk allows. */
    void keepBackup(Disk disk) throws IOException {
        disk.delete(backup());
        if (disk.link(target, backup())) return;
        try (Disk.Handle copy = disk.open(backup(), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
            passAccessTo(backup());
            copy.copy(target, 0);
            copy.sync();
        }
    }
}
