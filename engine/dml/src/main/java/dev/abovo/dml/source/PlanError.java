package dev.abovo.dml.source;

import java.util.List;

/** Mistakes in a plan or command line, found before anything runs. */
public final class PlanError extends RuntimeException {
    private static final long serialVersionUID = 1;

    public PlanError(String message) {
        super(message, null, false, false);
    }

    public List<String> mistakes() {
        return List.of(String.valueOf(getMessage()).split("\n"));
    }
}
