package dev.abovo.memory;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** What Linux's inotify tells of the writers of a folder's files, whoever they are. Where there is none, it knows nothing. */
public final class FolderWatch implements AutoCloseable {
    /** The last thing that happened to a file. */
    public enum Event {
        NONE,
        CREATED,
        /** Its writer has not closed it since. */
        WRITTEN,
        RENAMED_INTO_PLACE
    }

    private static final int NONBLOCK_AND_CLOEXEC = 0x80800;
    private static final int MODIFY = 0x2;
    private static final int CLOSE_WRITE = 0x8;
    private static final int MOVED_FROM = 0x40;
    private static final int MOVED_TO = 0x80;
    private static final int CREATE = 0x100;
    private static final int DELETE = 0x200;
    private static final int OVERFLOW = 0x4000;
    private static final int NAME_OFFSET = 16;

    private final int descriptor = Native.call("inotify_init1", NONBLOCK_AND_CLOEXEC, 0, 0);
    private final MemorySegment buffer = Arena.ofAuto().allocate(64 << 10, 8);
    private final Map<String, Event> events = new HashMap<>();

    public FolderWatch(Path folder) {
        buffer.setString(0, folder.toString());
        Native.call(
                "inotify_add_watch",
                descriptor,
                buffer.address(),
                MODIFY | CLOSE_WRITE | MOVED_FROM | MOVED_TO | CREATE | DELETE);
    }

    /** Learns what has happened up to now. */
    public void catchUp() {
        for (int length; (length = Native.call("read", descriptor, buffer.address(), buffer.byteSize())) > 0; ) {
            for (long at = 0; at < length; ) {
                int mask = buffer.get(ValueLayout.JAVA_INT, at + 4);
                int nameBytes = buffer.get(ValueLayout.JAVA_INT, at + 12);
                if ((mask & OVERFLOW) != 0) events.clear();
                if (nameBytes > 0) note(buffer.getString(at + NAME_OFFSET), mask);
                at += NAME_OFFSET + nameBytes;
            }
        }
    }

    private void note(String name, int mask) {
        switch (mask) {
            case CREATE -> events.put(name, Event.CREATED);
            case MODIFY -> events.put(name, Event.WRITTEN);
            case MOVED_TO -> events.put(name, Event.RENAMED_INTO_PLACE);
            default -> events.remove(name);
        }
    }

    public Event lastEvent(String name) {
        return events.getOrDefault(name, Event.NONE);
    }

    @Override
    public void close() {
        Native.call("close", descriptor, 0, 0);
    }
}
