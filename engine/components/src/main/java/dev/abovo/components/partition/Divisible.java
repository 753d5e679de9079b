package dev.abovo.components.partition;

import dev.abovo.runtime.Operator;

/** An operator whose work several hosts can share. On a cluster, any other runs whole, in the driver. */
public interface Divisible extends Operator {
    Division division();
}
