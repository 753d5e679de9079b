package dev.abovo.connectors.database;

import dev.abovo.components.Component;
import dev.abovo.components.Definition;
import dev.abovo.components.Setting;
import dev.abovo.connectors.Secrets;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.Kind;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** What the components on databases have in common. */
abstract class DatabaseComponent implements Component {
    private static final List<String> SQL_KEYS = List.of("query", "sql", "insert-sql");

    private final Declaration declaration;

    DatabaseComponent(String type, Inputs inputs, Node.Role role, String... keys) {
        List<String> all = new ArrayList<>(List.of(keys));
        all.add("db");
        declaration = new Declaration(type, inputs, role, all);
    }

    @Override
    public final Declaration declaration() {
        return declaration;
    }

    @Override
    public final boolean keepsItsTurn() {
        return true;
    }

    @Override
    public final boolean takesVerbatim(String key, Setting value) {
        return SQL_KEYS.contains(key) && Sql.isInline(value);
    }

    /** One use's share in the session of its phase. */
    static Function<Wiring, Session.Member> member(Definition definition, boolean writes) {
        Dbc dbc = Dbc.of(definition);
        List<Path> files = new ArrayList<>();
        for (String key : SQL_KEYS) {
            Setting setting = definition.optional(key);
            if (setting != null && !Sql.isInline(setting)) files.add(Secrets.besidePlan(setting));
        }
        return wiring -> Session.enrol(wiring, dbc, new Session.Use(definition.position(), writes, files));
    }

    /** The numbers of the fields that stand for columns: all but a line end. */
    static List<Integer> columnFields(RecordType format, Position position) {
        List<Integer> fields = new ArrayList<>();
        for (int i = 0; i < format.size(); i++) {
            if (!format.isLineEnd(i)) fields.add(i);
        }
        requireScalars(format, fields, position);
        return fields;
    }

    static void requireScalars(RecordType format, List<Integer> fields, Position position) {
        for (int field : fields) {
            Kind kind = format.field(field).type().kind();
            if (kind != Kind.STRING && !kind.isNumeric() && !kind.isTemporal())
                throw position.error("a column cannot hold the " + kind + " '"
                        + format.field(field).name() + "'; flatten the record first");
        }
    }
}
