package dev.lightcone.net.internal.port.driver;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.PolledTime;
import java.util.concurrent.TimeUnit;
import org.agrona.concurrent.EpochClock;
import org.agrona.concurrent.NanoClock;

/**
 * The time as Aeron sees it, which passes only while the port is polled. A debugger, a sleeping laptop or a changed
 * wall clock therefore never looks like a dead client or driver.
 *
 * <p>Before the first poll it passes as it is read, because Aeron starts up in loops that only a deadline may end.
 */
public final class DriverClock implements NanoClock, EpochClock {
    private static final long MAX_STEP_NS = MILLISECONDS.toNanos(100);
    private static final long ORIGIN_NS = SECONDS.toNanos(1);

    private final long startMs = System.currentTimeMillis();
    private final PolledTime startUp = new PolledTime(MAX_STEP_NS);
    private final PolledTime polled = new PolledTime(MAX_STEP_NS);
    private final NanoClock startUpClock;
    private boolean isPolled;
    private long startUpNs;
    private long polledNs;

    public DriverClock(NanoClock startUpClock) {
        this.startUpClock = startUpClock;
    }

    public void advanceTo(long nowNs) {
        isPolled = true;
        polledNs = polled.advanceTo(nowNs);
    }

    @Override
    public long nanoTime() {
        if (!isPolled) {
            startUpNs = startUp.advanceTo(startUpClock.nanoTime());
        }
        return ORIGIN_NS + startUpNs + polledNs;
    }

    @Override
    public long time() {
        return startMs + TimeUnit.NANOSECONDS.toMillis(nanoTime());
    }
}
