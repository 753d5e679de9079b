package dev.abovo.icff;

import java.util.List;

/**
 * What a file says of its records. This module only keeps the texts.
 *
 * @param keys the primary key, and then the secondary ones
 */
public record IcffSchema(String format, boolean multiline, List<String> keys) {}
