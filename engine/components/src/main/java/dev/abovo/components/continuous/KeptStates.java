package dev.abovo.components.continuous;

import dev.abovo.memory.Block;
import dev.abovo.memory.Grant;
import dev.abovo.memory.JobFailure;
import dev.abovo.memory.Rows;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import dev.abovo.mfs.Change;
import dev.abovo.mfs.Output;
import dev.abovo.mfs.StagedFile;
import dev.abovo.runtime.Lasting;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The state of each key, in a folder of sorted runs that are published like any output. A save merges with the newest runs
 * that are not much larger, so their number and the work per key grow with the logarithm of the keys. A run is named after
 * the saves that it covers, so one that a merge has replaced is known as such until it is removed. Callers take turns.
 */
public final class KeptStates implements Lasting {
    private static final Pattern NAME = Pattern.compile("(\\d{1,18})-(\\d{1,18})\\.states");
    private static final int MIN_PART_BYTES = 1024;
    private static final int MAX_PARTS = 1 << 16;
    private static final int BUFFER_BYTES = 256 << 10;

    /** Keys in ascending order, with their states. */
    public interface Entries {
        /** NULL after the last. */
        long key();

        /** The state of the key at hand, which it moves past. It lasts until the next call. */
        long takeState();
    }

    /**
     * What states mean.
     *
     * @param layout how their keys and words are held
     * @param version what the plan calls the rules that made them
     */
    public record Meaning(String layout, String version) {
        String description() {
            return layout + "\n" + version;
        }
    }

    private record Saves(long first, long last) {
        Path file(Path folder) {
            return folder.resolve(first + "-" + last + ".states");
        }
    }

    private record Held(Saves saves, StateRun run) {}

    private final Wiring wiring;
    private final Meaning meaning;
    private final Grant indexes;
    private final List<Held> newestFirst = new ArrayList<>();
    private Path folder;
    private boolean opened;

    public KeptStates(Wiring wiring, Path folder, Meaning meaning) {
        this.wiring = wiring;
        this.folder = folder;
        this.meaning = meaning;
        indexes = wiring.job().ledger().grant(0);
    }

    private Path claimed() {
        return folder.resolve("states");
    }

    /** Claims the folder, which it makes if need be, unless it has done so already. */
    public void open() {
        if (opened) return;
        opened = true;
        List<Saves> found = new ArrayList<>();
        try {
            Path given = folder;
            folder = StagedFile.beside(claimed(), wiring.job().options().disk())
                    .target()
                    .resolveSibling("");
            wiring.job().own(claimed(), "the state in " + given);
            try (Stream<Path> files = Files.list(folder)) {
                files.map(file -> NAME.matcher(file.getFileName().toString()))
                        .filter(Matcher::matches)
                        .forEach(name ->
                                found.add(new Saves(Long.parseLong(name.group(1)), Long.parseLong(name.group(2)))));
            }
        } catch (IOException e) {
            throw wiring.failure("cannot keep its state in " + folder + ": " + JobFailure.reason(e));
        }
        found.sort(Comparator.comparingLong(Saves::first).thenComparingLong(saves -> -saves.last()));
        for (Saves saves : found) {
            if (saves.last() < nextSave()) {
                removeOnceFinal(saves);
            } else if (saves.first() != nextSave()) {
                throw wiring.failure("the file before " + saves.file(folder) + " is missing; restore the folder");
            } else {
                newestFirst.addFirst(new Held(saves, new StateRun(saves.file(folder), indexes)));
                requireMeaning(newestFirst.getFirst().run().description());
            }
        }
    }

    private void requireMeaning(String stored) {
        if (!stored.startsWith(meaning.layout() + "\n"))
            throw wiring.failure("the state in " + folder
                    + " has another key or other aggregates; put those back, or start afresh with another 'state'");
        if (!stored.equals(meaning.description()))
            throw wiring.failure("other rules made the state in " + folder
                    + "; if these keep the same aggregates or temporary fields, in the same order, set state-version: "
                    + stored.substring(meaning.layout().length() + 1) + "; or else start afresh with another 'state'");
    }

    private long nextSave() {
        return newestFirst.isEmpty() ? 0 : newestFirst.getFirst().saves().last() + 1;
    }

    private void removeOnceFinal(Saves saves) {
        wiring.job().onceFinal(() -> {
            try {
                wiring.job().options().disk().delete(saves.file(folder));
            } catch (IOException _) {
                // The next run tries again.
            }
        });
    }

    /** A key's state, or NULL. It lasts until the next save. */
    public long find(Scratch scratch, long key) {
        for (Held held : newestFirst) {
            long state = held.run().find(scratch, key);
            if (state != Word.NULL) return state;
        }
        return Word.NULL;
    }

    /** Saves at least one state. {@link #find} sees them at once, and other jobs once the stage is committed. */
    public void save(Scratch scratch, Entries fresh, long count) {
        List<Entries> sources = new ArrayList<>(List.of(fresh));
        Saves saves = new Saves(nextSave(), nextSave());
        long keys = count;
        long bytes = 32 * count;
        for (Held held : newestFirst) {
            if (held.run().keys() > 2 * keys) break;
            sources.add(held.run().entries(scratch));
            keys += held.run().keys();
            bytes += held.run().bytes();
            saves = new Saves(held.saves().first(), saves.last());
        }
        Grant buffers = wiring.job().grantUntilEnd(0);
        Output output = wiring.job()
                .publication()
                .add(saves.file(folder), claimed(), buffers, BUFFER_BYTES, Change.Fate.UNDOABLE);
        merge(
                sources,
                new SegmentWriter(output, meaning.description()),
                Math.max(MIN_PART_BYTES, bytes / MAX_PARTS),
                buffers);
        output.end();
        buffers.close();
        for (int merged = 1; merged < sources.size(); merged++) {
            Held replaced = newestFirst.removeFirst();
            replaced.run().close();
            removeOnceFinal(replaced.saves());
        }
        newestFirst.addFirst(new Held(saves, new StateRun(new StagedFile(saves.file(folder)).path(), indexes)));
    }

    /** Of equal keys, the first source's state wins. */
    private static void merge(List<Entries> sources, SegmentWriter writer, long partBytes, Grant grant) {
        Block part = grant.allocate(2 * partBytes);
        long filled = SegmentFile.HEADER;
        int rows = 0;
        for (Entries least = least(sources); least != null; ) {
            long key = least.key();
            for (Entries other : sources) {
                if (!other.equals(least) && other.key() != Word.NULL && Text.equal(other.key(), key)) other.takeState();
            }
            long state = least.takeState();
            part = part.atLeast(filled + 2 * Rows.HEADER + Text.length(key) + Text.length(state), filled);
            filled = Rows.append(Rows.append(part.address() + filled, key), state) - part.address();
            rows += 2;
            least = least(sources);
            if (filled < partBytes && least != null) continue;
            writer.append(SegmentWriter.sealed(part.address(), part.address() + filled, rows));
            filled = SegmentFile.HEADER;
            rows = 0;
        }
        writer.end(false);
    }

    private static @Nullable Entries least(List<Entries> sources) {
        Entries least = null;
        for (Entries each : sources) {
            if (each.key() != Word.NULL && (least == null || Text.compare(each.key(), least.key()) < 0)) least = each;
        }
        return least;
    }

    @Override
    public void close() {
        for (Held held : newestFirst) held.run().close();
        indexes.close();
    }
}
