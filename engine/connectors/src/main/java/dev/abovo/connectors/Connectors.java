package dev.abovo.connectors;

import dev.abovo.components.Component;
import dev.abovo.connectors.database.InputTable;
import dev.abovo.connectors.database.JoinWithDb;
import dev.abovo.connectors.database.OutputTable;
import dev.abovo.connectors.database.RunSql;
import dev.abovo.connectors.database.TruncateTable;
import dev.abovo.connectors.database.UpdateTable;
import dev.abovo.connectors.program.RunProgram;
import dev.abovo.connectors.transfer.FtpFrom;
import dev.abovo.connectors.transfer.FtpTo;
import java.util.List;

/** The components of this module. */
public final class Connectors {
    /** What an outside system is taken to send, so that a join would rather stream it than hold it. */
    public static final long UNKNOWN_BYTES = 1L << 40;

    private Connectors() {}

    public static List<Component> components() {
        return List.of(
                new InputTable(),
                new OutputTable(),
                new UpdateTable("update-table"),
                new UpdateTable("continuous-update-table"),
                new TruncateTable(),
                new RunSql(),
                new JoinWithDb(),
                new FtpFrom(),
                new FtpTo(),
                new RunProgram());
    }
}
