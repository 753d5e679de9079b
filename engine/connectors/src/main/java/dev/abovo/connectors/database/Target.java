package dev.abovo.connectors.database;

import dev.abovo.dml.compile.Routine;
import dev.abovo.runtime.Worker;
import java.sql.SQLException;
import java.util.List;

/** A way to get rows into a database. */
interface Target {
    /** Makes a target in the phase's transaction. It must change nothing yet. */
    interface Opener {
        Target open(Database database) throws SQLException;
    }

    /** Rows that are ready to go. */
    interface Rows {
        /** Writes some of them, and returns those that matched nothing. After an error, the caller undoes all. */
        List<Integer> write(int from, int to) throws SQLException;
    }

    /** What it does, such as its SQL. */
    String work();

    /** The rows that it can tell the database would refuse. Called from several workers at once. */
    default List<Routine.Failure> unfit(Values values) {
        return List.of();
    }

    /** Does all that can be done beside other workers. The result holds until the same worker's next call. */
    Rows prepare(Worker worker, Values values);

    /** Whether all writes until {@link #end} are one statement, so that only that shows a refusal. */
    default boolean streams() {
        return false;
    }

    default void end() throws SQLException {}
}
