package dev.abovo.components.partition;

import java.io.Serializable;

/**
 * Whole records of a file, from one byte up to another.
 *
 * @param name what messages call the file
 * @param path absolute
 * @param host the only one that has the file, or empty
 * @param size that of the whole file, which a task must find too
 */
public record FileSlice(String name, String path, String host, int partition, long from, long to, long size)
        implements Serializable {}
