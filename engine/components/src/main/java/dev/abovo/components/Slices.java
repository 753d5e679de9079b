package dev.abovo.components;

import dev.abovo.memory.Batch;
import dev.abovo.memory.Columns;
import dev.abovo.memory.Scratch;
import java.util.function.Consumer;

/** Cuts up a batch whose rows may each make a great deal of data. */
public final class Slices {
    private Slices() {}

    /** Hands over so many rows at a time. What a step puts in a slice's scratch is freed for the next. */
    public static void forEach(Batch batch, int rows, Scratch scratch, Consumer<Batch> step) {
        for (int from = 0; from < batch.size(); from += rows, scratch.reset()) {
            int count = Math.min(rows, batch.size() - from);
            boolean isLast = batch.isLast() && from + count == batch.size();
            step.accept(batch.select(Columns.sequence(scratch, from, count), count, scratch, isLast));
        }
    }
}
