package dev.lightcone.net.internal.port;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.NanoClock;

/**
 * The time as Aeron sees it, which passes only while the port is polled. A debugger, a sleeping laptop or a changed
 * wall clock therefore never looks like a dead client or driver.
 */
final class DriverClock implements NanoClock, EpochClock {
    private static final long MAX_STEP_NS = MILLISECONDS.toNanos(100);

    private final long startMs = System.currentTimeMillis();
    private long timeNs = SECONDS.toNanos(1);
    private long lastPollNs;

    void advanceTo(long nowNs) {
        timeNs += Math.max(0, Math.min(MAX_STEP_NS, nowNs - lastPollNs));
        lastPollNs = nowNs;
    }

    @Override
    public long nanoTime() {
        return timeNs;
    }

    @Override
    public long time() {
        return startMs + TimeUnit.NANOSECONDS.toMillis(timeNs);
    }
}
