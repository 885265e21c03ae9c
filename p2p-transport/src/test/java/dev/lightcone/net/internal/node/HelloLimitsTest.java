package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HelloLimitsTest {
    private final HelloLimits limits = new HelloLimits(new SplittableRandom(1));

    @Test
    void oneSourceGetsItsRateAndNoMore() {
        long admitted = IntStream.range(0, 10_000)
                .filter(ms -> limits.admit(1, false, MILLISECONDS.toNanos(ms)))
                .count();

        assertThat(admitted).isBetween(100L, 100L + HelloLimits.BURST);
    }

    @Test
    void manyStrangersShareOneRateAndCannotCrowdOutAMember() {
        long admitted = IntStream.range(0, 10_000)
                .filter(ms -> limits.admit(ms + 1L, false, MILLISECONDS.toNanos(ms)))
                .count();

        assertThat(admitted).isBetween(400L, 400L + HelloLimits.BURST);
        assertThat(limits.admit(0, true, SECONDS.toNanos(10))).isTrue();
    }
}
