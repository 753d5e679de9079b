package dev.abovo.components.continuous;

import java.util.List;

/** A place in a queue: before a record of a segment. Both count from zero. */
public record QueuePlace(long segment, long record) {
    List<String> cells() {
        return List.of(Long.toString(segment), Long.toString(record));
    }

    static QueuePlace of(List<String> cells) {
        return new QueuePlace(Long.parseLong(cells.get(0)), Long.parseLong(cells.get(1)));
    }
}
