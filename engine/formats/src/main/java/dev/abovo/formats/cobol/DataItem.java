package dev.abovo.formats.cobol;

import dev.abovo.dml.source.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** One entry of a copybook, with those under it. */
final class DataItem {
    final Position position;
    final int level;
    final List<DataItem> children = new ArrayList<>();

    /** Empty for a filler. */
    String name = "";

    String picture = "";

    /** In its short spelling, such as COMP-3; empty for DISPLAY. */
    String usage = "";

    String redefines = "";
    String dependingOn = "";
    /** Whether it has a SIGN clause of its own, which some compilers take in place of an S. */
    boolean statesSign;

    boolean signLeading;
    boolean signSeparate;
    boolean aligned;

    /** Zero unless it OCCURS. */
    int most;

    int least;

    DataItem(Position position, int level) {
        this.position = position;
        this.level = level;
    }

    boolean isGroup() {
        return !children.isEmpty();
    }

    /** This item and all under it. */
    Stream<DataItem> all() {
        return Stream.concat(Stream.of(this), children.stream().flatMap(DataItem::all));
    }
}
