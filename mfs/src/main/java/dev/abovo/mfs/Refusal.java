package dev.abovo.mfs;

import dev.abovo.memory.JobFailure;

/** The job may not start now, because it or one of its outputs is in use. */
public final class Refusal extends JobFailure {
    private static final long serialVersionUID = 1;

    public Refusal(String message) {
        super(message);
    }
}
