package dev.abovo.connectors.database;

import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.dml.compile.Transform;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** Runs a query for each record, and makes a record from each row that it gives. */
public final class JoinWithDb extends DatabaseComponent {
    public JoinWithDb() {
        super(
                "join-with-db",
                Inputs.ONE,
                Node.Role.STREAMS,
                "query",
                "query-format",
                "transform",
                "format",
                "multiline",
                "join-type",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Flow input = definition.input();
        RecordType format = definition.format();
        definition.port(
                "out",
                input.reformatted(format)
                        .withLayout(input.layout().mapped(_ -> -1).withoutBroadcast()));
        definition.port("unused", input.withLayout(input.layout().withoutBroadcast()));
        Threshold threshold = definition.rejects(definition.inputs());
        Sql query = Sql.statement(definition, definition.required("query"));
        requireScalars(input.format(), query.fields(), definition.position());
        Setting queryFormat = definition.required("query-format");
        RowFormat rows = new RowFormat(definition.format(queryFormat), queryFormat.position());
        boolean keepsUnmatched = definition.choice("join-type", "inner", "left").equals("left");
        BitSet optional = new BitSet();
        optional.set(1, keepsUnmatched);
        List<RecordType> inputs = List.of(input.format(), rows.type());
        Setting rules = definition.optional("transform");
        Transform transform = rules == null
                ? definition.compiler().assignment(inputs, optional, format, definition.position())
                : definition.compiler().transform(Definition.program(rules), "join_with_db", inputs, optional, format);
        Querying.Plan plan = new Querying.Plan(query, rows, transform, keepsUnmatched);
        Function<Wiring, Session.Member> member = member(definition, false);
        return wiring ->
                new Querying(member.apply(wiring), plan, new Evaluator(wiring, definition.compiler(), threshold));
    }
}
