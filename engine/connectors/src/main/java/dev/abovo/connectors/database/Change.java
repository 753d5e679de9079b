package dev.abovo.connectors.database;

import dev.abovo.runtime.Operator;
import java.sql.SQLException;

/** A change to a database that takes no records. It is made in its component's turn, unless it is committed already. */
record Change(Session.Member member, String work, Action action) implements Operator {
    interface Action {
        void run(Database database) throws SQLException;
    }

    @Override
    public void finish() {
        try {
            Account account = member.account();
            if (!account.isReplay()) action.run(member.transaction());
            account.settle(work);
        } catch (SQLException e) {
            throw SqlErrors.failure(member.wiring(), e);
        }
    }
}
