package dev.abovo.runner;

import dev.abovo.connectors.database.Database;
import dev.abovo.connectors.database.Dbc;
import dev.abovo.connectors.database.SqlErrors;
import dev.abovo.dml.source.PlanError;
import dev.abovo.memory.JobFailure;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;

/** The commands on databases. */
final class DbCommands {
    private DbCommands() {}

    static List<Command> all() {
        return List.of(
                new Question(
                        new Command.Synopsis("db test", "DBC", "Checks that a database can be reached."),
                        1,
                        (database, _) -> "connected to " + database.describe() + "\n"),
                new Question(
                        new Command.Synopsis("db describe", "DBC TABLE", "Prints the record format of a table."),
                        2,
                        (database, operands) -> database.dml(operands.get(1))));
    }

    private interface Answer {
        String of(Database database, List<String> operands) throws SQLException;
    }

    /** Its first operand is a {@code .dbc} file. */
    private record Question(Synopsis synopsis, int operandCount, Answer answer) implements Command {
        @Override
        public void run(Arguments arguments, Console console) {
            List<String> operands = arguments.operands(operandCount, operandCount);
            try (Database database = Database.connect(Dbc.read(Path.of(operands.getFirst()), PlanError::new))) {
                console.out().print(answer.of(database, operands));
            } catch (SQLException e) {
                throw new JobFailure(SqlErrors.reason(e));
            }
        }
    }
}
