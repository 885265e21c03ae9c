package dev.lightcone.net.internal.port.driver;

import static java.util.concurrent.TimeUnit.DAYS;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.aeron.Aeron;
import io.aeron.exceptions.DriverTimeoutException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class DriverClockTest {
    private long systemNs;
    private final DriverClock clock = new DriverClock(() -> systemNs += MILLISECONDS.toNanos(100));

    @Test
    @Timeout(120)
    void aStartThatWaitsForADriverInVainTimesOut(@TempDir Path folder) {
        Aeron.Context context = new Aeron.Context()
                .aeronDirectoryName(folder.toString())
                .driverTimeoutMs(500)
                .epochClock(clock)
                .nanoClock(clock);

        assertThatThrownBy(() -> Aeron.connect(context)).isInstanceOf(DriverTimeoutException.class);
    }

    @Test
    void oncePolledItMovesOnlyWithThePollsAndByLittleAtATime() {
        clock.advanceTo(-5);
        long startNs = clock.nanoTime();
        assertThat(clock.nanoTime()).isEqualTo(startNs);

        clock.advanceTo(DAYS.toNanos(3));

        assertThat(clock.nanoTime() - startNs).isEqualTo(MILLISECONDS.toNanos(100));
    }
}
