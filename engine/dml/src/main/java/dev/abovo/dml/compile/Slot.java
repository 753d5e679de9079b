package dev.abovo.dml.compile;

/** A column that compiled code reads or writes. */
record Slot(Use use, int input, int column) {
    enum Use {
        VALUES,
        STORED,
        /** A column that the operator supplies beside its batches. */
        EXTRA,
        OUTPUT
    }

    static Ir extra(int index) {
        return Ir.kernel("load", Ir.slot(new Slot(Use.EXTRA, 0, index)));
    }

    static Ir output(int index, Ir value) {
        return Ir.kernel("store", Ir.slot(new Slot(Use.OUTPUT, 0, index)), value);
    }

    long identity() {
        return (long) use.ordinal() << 48 | (long) input << 32 | Integer.toUnsignedLong(column);
    }
}
