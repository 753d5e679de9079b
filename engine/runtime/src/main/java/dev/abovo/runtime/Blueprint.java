package dev.abovo.runtime;

/** A checked component, from which each run builds its operator. Building touches no file. */
public interface Blueprint {
    Operator build(Wiring wiring);
}
