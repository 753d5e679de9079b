package dev.abovo.connectors.database;

import dev.abovo.components.Definition;
import dev.abovo.components.Evaluator;
import dev.abovo.components.Setting;
import dev.abovo.components.Threshold;
import dev.abovo.connectors.Connectors;
import dev.abovo.dml.type.RecordType;
import dev.abovo.runtime.Blueprint;
import dev.abovo.runtime.Flow;
import dev.abovo.runtime.Node;
import dev.abovo.runtime.Wiring;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Reads the rows of a table or query. */
public final class InputTable extends DatabaseComponent {
    private static final Pattern ORDER_BY = Pattern.compile("(?i)\\border\\s+by\\b");

    public InputTable() {
        super(
                "input-table",
                Inputs.NONE,
                Node.Role.READS,
                "table",
                "query",
                "format",
                "multiline",
                "connections",
                "reject-threshold");
    }

    @Override
    public Blueprint plan(Definition definition) {
        Setting table = definition.optional("table");
        Setting text = definition.optional("query");
        if ((table == null) == (text == null))
            throw definition.position().error("give 'table' or 'query', and not both");
        if (definition.optional("format") == null)
            throw definition.position().error("'format' is missing; 'abovo db describe' prints a table's");
        Sql query = text == null ? null : Sql.statement(definition, text);
        RecordType format = definition.format();
        Flow.Order order =
                query != null && ORDER_BY.matcher(query.text()).find() ? Flow.Order.FIXED : Flow.Order.GATHERED;
        definition.port("out", Flow.of(format).withOrder(order).withBytes(Connectors.UNKNOWN_BYTES));
        Threshold threshold = definition.rejects(List.of(Flow.of(RecordType.ofLines("line"))));
        RowFormat rows = new RowFormat(format, definition.position());
        Unloading.Plan plan = new Unloading.Plan(
                table == null ? "" : table.text(),
                query,
                definition.number("connections", 1, 8),
                rows,
                definition.compiler().assignment(List.of(rows.type()), new BitSet(), format, definition.position()));
        Function<Wiring, Session.Member> member = member(definition, false);
        return wiring ->
                new Unloading(member.apply(wiring), plan, new Evaluator(wiring, definition.compiler(), threshold));
    }
}
