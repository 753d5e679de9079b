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

    /** A key that spares a job the linking of a record's own equals and hashCode. */
    String identity() {
        return use + " " + input + " " + column;
    }
}
