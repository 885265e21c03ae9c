package dev.lightcone.internal.simulation;

import org.agrona.concurrent.NanoClock;

/**
 * A machine's two clocks. Like {@link System#nanoTime} the monotonic one starts anywhere, even below zero, runs a
 * little off, and may stand still in a sleep.
 */
final class MachineClocks {
    private static final long MILLION = 1_000_000;

    private final NanoClock network;
    private long anchorNetworkNs;
    private long anchorNs;
    private int partsPerMillion;
    private long timeOfDayLeadNs;

    MachineClocks(NanoClock network) {
        this.network = network;
    }

    void set(long nowNs) {
        anchorNetworkNs = network.nanoTime();
        anchorNs = nowNs;
    }

    void setDrift(int partsPerMillion) {
        set(nanoTime());
        this.partsPerMillion = partsPerMillion;
    }

    /** Takes a sleep that has just ended off the monotonic clock, and perhaps off the time of day. */
    void omit(long sleptNs, boolean keepsTimeOfDay) {
        long omittedNs = drifted(sleptNs);
        anchorNs -= omittedNs;
        timeOfDayLeadNs += keepsTimeOfDay ? omittedNs : 0;
    }

    void setTimeOfDayForward(long ns) {
        timeOfDayLeadNs += ns;
    }

    long nanoTime() {
        return anchorNs + drifted(network.nanoTime() - anchorNetworkNs);
    }

    long currentTimeMillis() {
        return Math.floorDiv(nanoTime() + timeOfDayLeadNs, MILLION);
    }

    private long drifted(long ns) {
        return ns + ns / MILLION * partsPerMillion + ns % MILLION * partsPerMillion / MILLION;
    }
}
