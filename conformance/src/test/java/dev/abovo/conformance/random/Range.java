package dev.abovo.conformance.random;

/**
 * What is known of some values. It keeps arithmetic within the 38 digits in which both engines are exact.
 *
 * @param size the most digits before the point, bytes of text, or digits needed to tell the year
 */
record Range(Kind kind, int size, int scale) {
    static final Range DATE = new Range(Kind.DATE, 4, 0);

    enum Kind {
        INTEGER,
        DECIMAL,
        TEXT,
        DATE,
        DATETIME
    }

    static Range integer(int digits) {
        return new Range(Kind.INTEGER, digits, 0);
    }

    static Range decimal(int whole, int scale) {
        return new Range(Kind.DECIMAL, whole, scale);
    }

    static Range text(int bytes) {
        return new Range(Kind.TEXT, bytes, 0);
    }

    boolean isNumber() {
        return kind == Kind.INTEGER || kind == Kind.DECIMAL;
    }

    boolean isExact() {
        return !isNumber() || size + scale <= 38;
    }

    boolean comparesWith(Range other) {
        return (kind == other.kind || (isNumber() && other.isNumber()))
                && with(other).isExact();
    }

    Range with(Range other) {
        return new Range(
                kind == other.kind ? kind : Kind.DECIMAL, Math.max(size, other.size), Math.max(scale, other.scale));
    }

    Range grown(int more) {
        return new Range(kind, size + more, scale);
    }
}
