package dev.abovo.memory;

import static java.util.Objects.requireNonNull;

import java.io.EOFException;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** The host's file system. */
public final class RealDisk implements Disk {
    RealDisk() {}

    public static Handle standardOutput() {
        return new ChannelHandle(new FileOutputStream(FileDescriptor.out).getChannel(), false);
    }

    @Override
    public Handle open(Path path, OpenOption... options) throws IOException {
        return new ChannelHandle(FileChannel.open(path, options), true);
    }

    @Override
    public @Nullable Handle openDirect(Path path) {
        try {
            if (Files.getFileStore(path).getBlockSize() > SECTOR) return null;
            // The option is in jdk.unsupported, and naming it in code is a warning that javac cannot suppress.
            OpenOption direct = (OpenOption) requireNonNull(Class.forName("com.sun.nio.file.ExtendedOpenOption")
                    .getField("DIRECT")
                    .get(null));
            return open(path, StandardOpenOption.READ, StandardOpenOption.WRITE, direct);
        } catch (IOException | UnsupportedOperationException | ReflectiveOperationException unsupported) {
            return null;
        }
    }

    @Override
    public void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
    }

    @Override
    public boolean link(Path existing, Path name) throws IOException {
        try {
            Files.createLink(name, existing);
            return true;
        } catch (NoSuchFileException | FileAlreadyExistsException e) {
            throw e;
        } catch (FileSystemException | UnsupportedOperationException cannot) {
            return false;
        }
    }

    @Override
    public void delete(Path path) throws IOException {
        Files.deleteIfExists(path);
    }

    @Override
    public void createFolders(Path folder) throws IOException {
        Files.createDirectories(folder);
    }

    @Override
    public void syncFolder(Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder)) {
            channel.force(true);
        }
    }

    private record ChannelHandle(FileChannel channel, boolean owned) implements Handle {
        @Override
        public void write(long address, int length, long position) throws IOException {
            ByteBuffer bytes = Mem.segment(address, length).asByteBuffer();
            while (bytes.hasRemaining()) {
                if (position == STREAM) {
                    channel.write(bytes);
                } else {
                    channel.write(bytes, position + bytes.position());
                }
            }
        }

        @Override
        public void read(long address, int length, long position) throws IOException {
            ByteBuffer bytes = Mem.segment(address, length).asByteBuffer();
            while (bytes.hasRemaining()) {
                if (channel.read(bytes, position + bytes.position()) < 0) throw new EOFException("it ends too soon");
            }
        }

        @Override
        public void truncate(long size) throws IOException {
            channel.truncate(size);
        }

        @Override
        public void copy(Path from, long position) throws IOException {
            try (FileChannel source = FileChannel.open(from)) {
                channel.position(position);
                for (long done = 0; done < source.size(); )
                    done += source.transferTo(done, source.size() - done, channel);
            }
        }

        @Override
        public void sync() throws IOException {
            channel.force(true);
        }

        @Override
        public boolean tryLock() throws IOException {
            try {
                return channel.tryLock() != null;
            } catch (OverlappingFileLockException heldByThisProcess) {
                return false;
            }
        }

        @Override
        public void close() throws IOException {
            if (owned) channel.close();
        }
    }
}
