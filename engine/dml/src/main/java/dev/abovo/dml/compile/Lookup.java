package dev.abovo.dml.compile;

import dev.abovo.dml.source.Position;
import dev.abovo.dml.type.FieldType;
import dev.abovo.dml.type.RecordType;
import dev.abovo.memory.Batch;
import dev.abovo.memory.Scratch;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A table that rules search by key. The plan supplies it; its searches are called from many threads. */
public interface Lookup {
    /** Finds the lookup-file with a label, which is then complete before the component's rules run. Throws {@link PlanError}. */
    interface Finder {
        Lookup find(String label, Position position);
    }

    /** What a call asks of a table. */
    enum Use {
        KEYS,
        RANGES,
        /** Only its format and key, for files that {@link #load} opens. */
        TEMPLATE,
        LOADED_RANGES
    }

    /**
     * The answers to a batch of searches.
     *
     * @param first the first match of each, or a record of NULLs
     * @param counts plain words: the number of matches or, unless they were to be counted, whether there is one
     */
    record Found(Batch first, long counts) {}

    /** The matches of one search, in order. */
    interface Matches {
        /** Some more of them, or null after the last. */
        @Nullable
        Batch next(Scratch scratch);

        /** Passes over the rest, and returns how many they were. */
        long count(Scratch scratch);
    }

    /** The identifier of the table itself, as opposed to one of a loaded file. */
    long OWN = 0;

    RecordType format();

    /** The types of the values that a search takes. */
    List<FieldType> keyTypes();

    /** Notes a call, while the plan is checked. Throws {@link PlanError} if the table cannot serve it. */
    void usedFor(Use use, Position position);

    /** Notes a field that rules read, while the plan is checked. */
    void needs(int field);

    /** Whether the table is complete. */
    boolean isReady();

    /** About the bytes that one record found in it may take, once it is complete. */
    long recordBytes();

    /** Memory for the records of one search at a time. */
    Scratch newScratch();

    /** Searches for each row of some columns, one for each key type. A key with a NULL in it matches nothing. */
    Found find(Scratch scratch, long identifier, long[] keys, int rows, boolean counted);

    /** A text without pointers that stands for a search: for one key if {@code high} is null, and else for a range on as many of the key's parts as are given. NULL if it can match nothing. */
    long search(Scratch scratch, long identifier, long[] low, long @Nullable [] high);

    Matches open(Scratch scratch, long search);

    /** Opens a file of this format and key, and returns its identifier. Throws {@link RecordError}. */
    long load(String path);

    void unload(long identifier);
}
