package dev.lightcone.internal.event;

import dev.lightcone.MatchStats;
import java.time.Duration;
import java.util.function.LongSupplier;

/** The one implementation of {@link MatchStats}. */
public final class Stats implements MatchStats {
    private final LongSupplier rejectedDatagrams;
    private long freeTicks;
    private long lockstepTicks;
    private double stalledTicks;
    private long longestStallNs;
    private long boundTicks;
    private long delayTicks;
    private long corrections;
    private long correctionTicks;
    private int deepestCorrectionTicks;
    private int restores;
    private long rejectedPackets;

    /** The supplier counts what was rejected below the protocol. */
    public Stats(LongSupplier rejectedDatagrams) {
        this.rejectedDatagrams = rejectedDatagrams;
    }

    public void onStep(boolean isLockstep) {
        if (isLockstep) {
            lockstepTicks++;
        } else {
            freeTicks++;
        }
    }

    public void onStall(double ticks, long stallNs) {
        stalledTicks += ticks;
        longestStallNs = Math.max(longestStallNs, stallNs);
    }

    public void onBind(long delay) {
        boundTicks++;
        delayTicks += delay;
    }

    public void onCorrection(int ticks) {
        corrections++;
        correctionTicks += ticks;
        deepestCorrectionTicks = Math.max(deepestCorrectionTicks, ticks);
    }

    public void onRestore() {
        restores++;
    }

    public void onRejected() {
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
    public long corrections() {
        return corrections;
    }

    @Override
    public double meanCorrectionTicks() {
        return corrections == 0 ? 0 : (double) correctionTicks / corrections;
    }

    @Override
    public int deepestCorrectionTicks() {
        return deepestCorrectionTicks;
    }

    @Override
    public int restores() {
        return restores;
    }

    @Override
    public long rejectedPackets() {
        return rejectedPackets + rejectedDatagrams.getAsLong();
    }
}
