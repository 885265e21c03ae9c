package dev.lightcone.internal.time;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class SleepCountingClockTest {
    private long monotonicMs = -7;
    private long timeOfDayMs = 1_800_000_000_000L;
    private long stopMs;
    private final SleepCountingClock clock = new SleepCountingClock(() -> monotonicMs * Time.MS, () -> {
        pass(stopMs, stopMs);
        stopMs = 0;
        return timeOfDayMs;
    });
    private final long startNs = clock.nanoTime();

    @Test
    void aSleepCountsOnceWhetherOrNotTheMonotonicClockStoodStill() {
        pass(10, 15_010);
        assertThat(elapsedMs()).isEqualTo(15_010);

        pass(5000, 5000);
        assertThat(elapsedMs()).isEqualTo(20_010);
    }

    @Test
    void smallCorrectionsOfTheTimeOfDayAndSettingItBackChangeNothing() {
        for (long correctionMs : new long[] {200, 200, -3_600_000, 200}) {
            long beforeMs = elapsedMs();
            pass(16, 16 + correctionMs);
            assertThat(elapsedMs() - beforeMs).isEqualTo(16);
        }
    }

    @Test
    void aCollectionBetweenTheTwoReadingsIsNoSleep() {
        stopMs = 2000;

        assertThat(elapsedMs()).isEqualTo(2000);
        assertThat(elapsedMs()).isEqualTo(2000);
    }

    private void pass(long monotonic, long timeOfDay) {
        monotonicMs += monotonic;
        timeOfDayMs += timeOfDay;
    }

    private long elapsedMs() {
        return (clock.nanoTime() - startNs) / Time.MS;
    }
}
