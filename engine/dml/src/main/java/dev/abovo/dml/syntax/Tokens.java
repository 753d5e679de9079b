package dev.abovo.dml.syntax;

import dev.abovo.dml.source.PlanError;
import dev.abovo.dml.source.Position;
import dev.abovo.dml.source.SourceText;
import java.util.List;

/** A parser's place in a list of tokens. */
final class Tokens {
    /** The deepest that expressions and statements may nest, counting each operator of a chain. */
    static final int MAX_DEPTH = 2_000;

    private final List<Token> tokens;
    private int at;
    private int depth;

    Tokens(SourceText source) {
        tokens = Lexer.tokens(source);
    }

    Token peek() {
        return peek(0);
    }

    Token peek(int ahead) {
        return tokens.get(Math.min(at + ahead, tokens.size() - 1));
    }

    /** The number of tokens taken so far. */
    int mark() {
        return Math.min(at, tokens.size());
    }

    List<Token> since(int mark) {
        return tokens.subList(mark, mark());
    }

    Position position() {
        return peek().position();
    }

    Token next() {
        Token token = peek();
        at++;
        return token;
    }

    boolean atEnd() {
        return peek().sort() == Token.Sort.END;
    }

    boolean at(String word) {
        return peek().is(word);
    }

    boolean accept(String word) {
        if (!at(word)) return false;
        at++;
        return true;
    }

    void expect(String word) {
        if (!accept(word)) throw expected("'" + word + "'");
    }

    String expect(Token.Sort sort, String what) {
        if (peek().sort() != sort) throw expected(what);
        return next().text();
    }

    String name(String what) {
        return expect(Token.Sort.NAME, what);
    }

    void expectEnd() {
        if (!atEnd()) throw expected("the end of the text");
    }

    PlanError expected(String what) {
        return position().error("expected " + what + ", but found " + peek());
    }

    /** Goes one level deeper, and returns the depth to {@link #leave} to. */
    int enter() {
        if (depth == MAX_DEPTH) throw position().error("this nests more than " + MAX_DEPTH + " deep; split it up");
        return depth++;
    }

    void leave(int outer) {
        depth = outer;
    }
}
