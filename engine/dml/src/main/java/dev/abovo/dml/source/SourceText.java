package dev.abovo.dml.source;

/**
 * DML text and where it stands: a whole file, or part of a plan whose later lines are indented.
 *
 * @param includes finds the files that this text includes
 */
public record SourceText(String text, Position start, int indent, Includes includes) {
    public interface Includes {
        SourceText load(String name, Position from);
    }

    public static final Includes NO_INCLUDES = (_, from) -> {
        throw from.error("include works only in a plan or a file");
    };

    /** Text from the command line, which can include nothing. */
    public static SourceText of(String name, String text) {
        return new SourceText(text, new Position(name, 1, 1), 0, NO_INCLUDES);
    }
}
