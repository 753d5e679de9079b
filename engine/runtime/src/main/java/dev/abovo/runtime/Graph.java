package dev.abovo.runtime;

import java.util.List;

/**
 * A checked plan.
 *
 * @param nodes each after those that feed it, in the order in which they finish
 * @param notes the steps whose result depends on an order that is not fixed
 */
public record Graph(List<Node> nodes, List<String> notes) {}
