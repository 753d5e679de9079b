package dev.abovo.dml.syntax;

/** Finds whether code uses a name. */
public record Mentions(String name) {
    public boolean in(Statement statement) {
        return switch (statement) {
            case Statement.Let let -> let.value() != null && in(let.value());
            case Statement.Assign assign -> in(assign.value());
            case Statement.If choice -> in(choice.condition()) || in(choice.then()) || in(choice.otherwise());
            case Statement.While loop -> in(loop.condition()) || in(loop.body());
            case Statement.Block block -> block.statements().stream().anyMatch(this::in);
            case Statement.Evaluate evaluate -> in(evaluate.call());
            case Statement.Rule rule -> in(rule.value());
        };
    }

    private boolean in(Expr expression) {
        return expression instanceof Expr.Name named
                ? named.name().equals(name)
                : expression.parts().stream().anyMatch(this::in);
    }
}
