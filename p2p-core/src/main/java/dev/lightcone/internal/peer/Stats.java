package dev.lightcone.internal.peer;

import dev.lightcone.MatchStats;
import dev.lightcone.internal.link.Transport;
import java.time.Duration;

/** The one implementation of {@link MatchStats}. */
final class Stats implements MatchStats {
    private final Transport transport;
    private long freeTicks;
    private long lockstepTicks;
    private double stalledTicks;
    private long longestStallNs;
    private long boundTicks;
    private long delayTicks;
    private int restores;
    private long rejectedPackets;

    Stats(Transport transport) {
        this.transport = transport;
    }

    void onStep(boolean isLockstep) {
        if (isLockstep) {
            lockstepTicks++;
        } else {
            freeTicks++;
        }
    }

    void onStall(double ticks, long stallNs) {
        stalledTicks += ticks;
        longestStallNs = Math.max(longestStallNs, stallNs);
    }

    void onBind(long delay) {
        boundTicks++;
        delayTicks += delay;
    }

    void onRestore() {
        restores++;
    }

    void onRejected() {
        rejectedPackets++;
    }

    @Override
    public long freeTicks() {
        return freeTicks;
    }

    @Override
    public long lockstepTicks() {
        return lockstepTicks;
    }

    @Override
    public double stalledTicks() {
        return stalledTicks;
    }

    @Override
    public Duration longestStall() {
        return Duration.ofNanos(longestStallNs);
    }

    @Override
    public double meanInputDelay() {
        return boundTicks == 0 ? 0 : (double) delayTicks / boundTicks;
    }

    @Override
    public int restores() {
        return restores;
    }

    @Override
    public long rejectedPackets() {
        return rejectedPackets + transport.rejectedPackets();
    }
}
