package dev.abovo.runner;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ProgressTest {
    @Test
    void showsRateAndTimeLeftWhileThereIsAnEndToReach() {
        assertThat(Progress.line(1000L << 20, 4000L << 20, 2)).isEqualTo("25%: 1,000 MiB read, 500 MiB/s, 6 s left");
        assertThat(Progress.line(1000L << 20, 0, 2)).isEqualTo("1,000 MiB read, 500 MiB/s");
        assertThat(Progress.line(1000L << 20, 1000L << 20, 9.5)).isEqualTo("1,000 MiB read, finishing (9 s so far)");
    }

    @Test
    void secondsHaveTwoPlaces() {
        assertThat(Summary.seconds(59_999_999)).isEqualTo("0.05");
        assertThat(Summary.seconds(1_200_300_000_000L)).isEqualTo("1200.30");
    }
}
