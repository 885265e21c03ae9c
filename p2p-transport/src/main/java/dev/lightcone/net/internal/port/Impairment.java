package dev.lightcone.net.internal.port;

import java.time.Duration;

/** What to add to the network's own faults, for trying a game on a bad line. */
public record Impairment(Duration latency, Duration jitter, double loss) {
    public static final Impairment NONE = new Impairment(Duration.ZERO, Duration.ZERO, 0);
}
