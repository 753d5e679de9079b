package dev.abovo.connectors.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.abovo.memory.Columns;
import dev.abovo.memory.Mem;
import dev.abovo.memory.Numbers;
import dev.abovo.memory.Scratch;
import dev.abovo.memory.Text;
import dev.abovo.memory.Word;
import java.sql.SQLException;
import java.util.Deque;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * What one component has read or written in its phase's transaction: a digest of the rows, and those that were refused.
 * If the phase runs again after that transaction has committed, this repeats the refusals, and checks the rows.
 */
final class Account {
    private static final String ACCEPTED = "accepted";
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private final String label;
    private final @Nullable CommitLog log;
    private final Map<Long, Deque<String>> earlierRefusals;
    private final LongAdder rows = new LongAdder();
    private final LongAdder digest = new LongAdder();
    private long refusals;

    /** Without a log, the phase changes nothing in this database, and there is nothing to keep. */
    Account(String label, @Nullable CommitLog log) throws SQLException {
        this.label = label;
        this.log = log;
        earlierRefusals = log != null && log.isReplay() ? log.entries(label) : Map.of();
    }

    boolean isKept() {
        return log != null;
    }

    boolean isReplay() {
        return log != null && log.isReplay();
    }

    /** A column with the hash of each row, to which {@link #mix} has yet to add the values. */
    static long noHashes(Scratch scratch, int count) {
        return Columns.filled(scratch, MIX, count);
    }

    /** Mixes a column's values into the hashes of their rows. These are stored, so the method must not change. */
    static void mix(long hashes, Word word, long column, int count) {
        for (int row = 0; row < count; row++) {
            long value = Mem.word(column, row);
            long hash = Mem.word(hashes, row);
            if (value != Word.NULL && word == Word.TEXT) {
                long address = Text.address(value);
                int length = Text.length(value);
                int at = 0;
                for (; length - at > 8; at += 8) hash = mix(hash, Mem.getLong(address + at));
                hash = mix(hash, Text.head(address + at, length - at));
                value = length;
            } else if (word == Word.NUMBER && Word.isWide(value)) {
                for (byte each : Numbers.wideBytes(Numbers.big(value))) hash = mix(hash, each);
                value = 0;
            }
            Mem.setWord(hashes, row, mix(hash, value));
        }
    }

    private static long mix(long hash, long value) {
        long product = (hash ^ value) * MIX;
        return (product ^ product >>> 32) * MIX + 1;
    }

    /** Counts rows by their hashes, in any order and from any thread. */
    void count(long hashes, int count) {
        long sum = 0;
        for (int row = 0; row < count; row++) sum += Mem.word(hashes, row);
        digest.add(sum);
        rows.add(count);
    }

    /** The place tells the row from others when the phase runs again. */
    void refused(long place, String reason) throws SQLException {
        requireNonNull(log).add(label, ++refusals, place, reason);
    }

    @Nullable
    String earlierRefusal(long place) {
        Deque<String> reasons = earlierRefusals.get(place);
        return reasons == null ? null : reasons.poll();
    }

    /** {@code work} is all that, besides the rows, decides what the component did. */
    void settle(String work) throws SQLException {
        if (log == null) return;
        String summary = rows.sum() + " rows " + Long.toHexString(digest.sum()) + " "
                + UUID.nameUUIDFromBytes(work.getBytes(UTF_8));
        if (!log.isReplay()) {
            log.add(label, 0, 0, summary);
            return;
        }
        String earlier = log.summary(label);
        if (summary.equals(earlier) || ACCEPTED.equals(earlier)) return;
        String found = "an earlier run of this job committed this phase in the database just before it failed, ";
        if (earlier == null)
            throw new SQLException(found + "without this component; finish the job with the plan as it was");
        throw new SQLException(found
                + "but its rows or SQL were not the same as now. Nothing was loaded again. Restore the inputs or, to keep what was committed and go on, run this there first: "
                + log.amendment(label, ACCEPTED));
    }
}
