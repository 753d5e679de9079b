package dev.abovo.dml.source;

/** A place in a user's file; lines and columns count from 1. */
public record Position(String file, int line, int column) {
    public PlanError error(String message) {
        return new PlanError(this + ": " + message);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
