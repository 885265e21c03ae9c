package dev.lightcone.internal.simulation;

import org.agrona.concurrent.NanoClock;

/** A machine's clock: like {@link System#nanoTime} it starts anywhere, even below zero, and runs a little off. */
final class DriftingClock implements NanoClock {
    private static final long MILLION = 1_000_000;

    private final NanoClock network;
    private long anchorNetworkNs;
    private long anchorNs;
    private int partsPerMillion;

    DriftingClock(NanoClock network) {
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

    @Override
    public long nanoTime() {
        long elapsedNs = network.nanoTime() - anchorNetworkNs;
        long driftNs = elapsedNs / MILLION * partsPerMillion + elapsedNs % MILLION * partsPerMillion / MILLION;
        return anchorNs + elapsedNs + driftNs;
    }
}
