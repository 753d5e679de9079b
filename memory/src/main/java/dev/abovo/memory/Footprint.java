package dev.abovo.memory;

/** How the data that a {@link Grant}'s consumer has taken in so far would fare under another limit, or with more of it. */
public interface Footprint {
    Footprint NONE = (_, _) -> 0;

    /** How many times as many records there would be. */
    interface Growth {
        double ofInput(int input);

        double overall();

        /** Of what its component sends on. */
        double ofOutput();
    }

    /** The bytes that would go to disk. It must not rise with the limit. */
    long spill(long limit, Growth growth);
}
