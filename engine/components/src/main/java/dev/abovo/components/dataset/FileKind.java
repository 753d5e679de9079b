package dev.abovo.components.dataset;

import dev.abovo.components.Definition;
import dev.abovo.dml.compile.Routine;
import dev.abovo.dml.type.RecordType;
import dev.abovo.formats.BatchReader;
import dev.abovo.formats.RecordCodec;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Demand;
import dev.abovo.runtime.Wiring;
import dev.abovo.runtime.Worker;
import java.io.IOException;
import java.util.List;

/** A kind of file, as the key {@code as} names it. To add one, write such a class and list it in {@link FileKinds}. */
public interface FileKind {
    String name();

    /** The endings that imply it, in lower case and with their dots. */
    default List<String> endings() {
        return List.of("." + name());
    }

    /** The keys that it takes besides those of every kind. */
    default List<String> keys() {
        return List.of();
    }

    /** Plans to read such files, of which {@code sample} names the first. Throws {@link PlanError}. */
    Reading reading(Definition definition, Sample sample);

    /** Plans to write the definition's input as such files. Throws {@link PlanError}. */
    Writing writing(Definition definition);

    /** The first of an input's files, for a kind that describes itself. */
    interface Sample {
        /** What a look into an open file gives. */
        interface Look<T> {
            T into(OpenInput input) throws IOException;
        }

        /** Whether there is a regular file to look into while the plan is checked. */
        boolean exists();

        /** Fails with a message that asks for a {@code format} unless it {@link #exists}. */
        <T> T look(Look<T> look);
    }

    /**
     * How an input's files are read.
     *
     * @param intact whether the records are the files' own bytes
     * @param headerLines if its files may be cut at any line end or record width past so many lines, that number; or else -1
     */
    record Reading(RecordType format, boolean intact, long headerLines, Opener opener) {
        public Reading(RecordType format, boolean intact, Opener opener) {
            this(format, intact, -1, opener);
        }
    }

    interface Opener {
        /** A reader of batches of this codec, in which only the demanded columns need be there. */
        BatchReader open(OpenInput input, RecordCodec codec, Demand demand) throws IOException;
    }

    /** How an output's files are written, from records that have been assigned to {@link #format}. */
    interface Writing {
        RecordType format();

        /** The columns that the writer uses. */
        Demand demand();

        /** The rows that such a file cannot hold, which are rejected. */
        default List<Routine.Failure> check(Batch batch) {
            return List.of();
        }

        Writer open(Wiring wiring, Destination destination, RecordCodec codec);
    }

    /** Writes all partitions of an output. */
    interface Writer {
        /** Encodes a batch, beside other workers. Returns the step that appends it, which runs in record order if that is fixed. */
        Runnable encode(Worker worker, Batch batch);

        /** Does what the appends left over, once the next worker may append. */
        default void catchUp() {}

        /** Ends the files. It is called on the job's own thread, and only if the job has not failed. */
        default void finish() {}
    }
}
