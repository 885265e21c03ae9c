package dev.lightcone.internal.follow;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PresenceTrailTest {
    private final PresenceTrail trail = new PresenceTrail();

    /** Steps these ticks, and returns those that fork. */
    private List<Long> step(long from, long until, long present) {
        return LongStream.range(from, until)
                .filter(tick -> trail.forksAt(tick, present))
                .boxed()
                .toList();
    }

    @Test
    void steppingOneHistoryAgainIsNoFork() {
        step(0, 10, 0b111);
        step(10, 50, 0b011);

        assertThat(step(0, 10, 0b111)).isEmpty();
        assertThat(step(10, 50, 0b011)).isEmpty();
        assertThat(step(50, 60, 0b111)).isEmpty();
    }

    @Test
    void theOtherSideOfASplitForksOnce() {
        step(0, 10, 0b11);
        step(10, 50, 0b10);

        assertThat(step(0, 10, 0b11)).isEmpty();
        assertThat(step(10, 60, 0b01)).containsExactly(10L);
        assertThat(step(10, 60, 0b01)).isEmpty();
    }

    @Test
    void ticksThatWereSkippedShowNothing() {
        step(10, 20, 0b11);
        step(40, 50, 0b11);

        assertThat(step(0, 10, 0b01)).isEmpty();
        assertThat(step(10, 20, 0b11)).isEmpty();
        assertThat(step(20, 40, 0b01)).isEmpty();
        assertThat(step(40, 50, 0b11)).isEmpty();
    }
}
