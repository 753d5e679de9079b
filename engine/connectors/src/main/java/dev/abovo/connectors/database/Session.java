package dev.abovo.connectors.database;

import static java.util.Objects.requireNonNull;

import dev.abovo.dml.source.Position;
import dev.abovo.runtime.Participant;
import dev.abovo.runtime.Wiring;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that one phase does in one database. Its changes are one transaction, so they commit together and never wait for
 * each other's locks. Where one of several components writes, each acts in its own turn, and sees the changes before it.
 */
final class Session implements Participant {
    /** @param files those that its SQL was read from */
    record Use(Position position, boolean writes, List<Path> files) {}

    private static final class Sessions {
        final Map<List<Object>, Session> byStageAndDatabase = new HashMap<>();
        final Map<List<Object>, List<Member>> byPhaseAndDatabase = new HashMap<>();
    }

    private final Dbc dbc;
    private final List<Member> members = new ArrayList<>();
    private @Nullable CommitLog log;
    private boolean changed;

    private Session(Dbc dbc) {
        this.dbc = dbc;
    }

    /** Called as an operator is built, so that every member is known before any starts. */
    static Member enrol(Wiring wiring, Dbc dbc, Use use) {
        Object identity;
        try {
            identity = dbc.identity();
        } catch (IOException reportedOnConnecting) {
            identity = dbc.file();
        }
        Sessions all = wiring.job().shared(Sessions.class, Sessions::new);
        Session session =
                all.byStageAndDatabase.computeIfAbsent(List.of(wiring.node().stage(), identity), _ -> new Session(dbc));
        Member member = session.new Member(wiring, use);
        session.members.add(member);
        List<Member> ofPhase = all.byPhaseAndDatabase.computeIfAbsent(
                List.of(wiring.node().phase(), identity), _ -> new ArrayList<>());
        for (Member other : ofPhase) {
            refuseCheckpointBetween(member, other);
            refuseCheckpointBetween(other, member);
        }
        ofPhase.add(member);
        return member;
    }

    /** A checkpoint within a phase must neither split its transaction, nor let a reader overtake a change. */
    private static void refuseCheckpointBetween(Member early, Member late) {
        if (early.wiring.node().stage() < late.wiring.node().stage()
                && (early.use.writes()
                        || (late.use.writes()
                                && late.use.position().line()
                                        < early.use.position().line()))) {
            throw early.use
                    .position()
                    .error(early.wiring.node().label() + ": a checkpointed-sort would make this run and commit before '"
                            + late.wiring.node().label()
                            + "', which uses the same database; give them separate phases, or use a plain sort");
        }
    }

    private List<Member> writers() {
        return members.stream().filter(member -> member.use.writes()).toList();
    }

    private synchronized CommitLog log(Wiring wiring) throws SQLException {
        if (log == null) {
            Database database = Database.connect(dbc);
            wiring.job().atEnd(database::close);
            wiring.job().onStop(database::cancel);
            log = new CommitLog(
                    database,
                    dbc.commitTable(),
                    wiring.job().runId(),
                    wiring.node().stage());
            wiring.job().join(this);
        }
        return log;
    }

    @Override
    public void commit() {
        try {
            requireNonNull(log).commit();
        } catch (SQLException e) {
            throw SqlErrors.failure(writers().getLast().wiring, e);
        }
    }

    @Override
    public void committed() {
        requireNonNull(log).close();
    }

    /** One component's part. */
    final class Member {
        private final Wiring wiring;
        private final Use use;

        private Member(Wiring wiring, Use use) {
            this.wiring = wiring;
            this.use = use;
        }

        Wiring wiring() {
            return wiring;
        }

        /** Whether it must keep off the database until its inputs have ended. */
        boolean waitsForItsTurn() {
            return members.size() > 1 && !writers().isEmpty();
        }

        boolean isOnlyWriter() {
            return writers().equals(List.of(this));
        }

        /** Whether only the phase's own transaction shows the database as this component must see it. */
        boolean followsChanges() {
            return changed;
        }

        /** The connection that holds the phase's transaction. */
        Database transaction() throws SQLException {
            changed |= use.writes();
            return log(wiring).database();
        }

        /** A connection of its own, for reading, which lasts until the component has finished. */
        Database connect() throws SQLException {
            Database database = Database.connect(dbc);
            wiring.whenFinished(database::close);
            wiring.job().onStop(database::cancel);
            database.connection().setReadOnly(true);
            return database;
        }

        /** Begins its work. */
        Account account() throws SQLException {
            for (Path file : use.files()) wiring.reads(file);
            if (!use.writes()) wiring.readsUnrepeatable("the database of " + dbc.file());
            return new Account(wiring.node().label(), writers().isEmpty() ? null : log(wiring));
        }
    }
}
