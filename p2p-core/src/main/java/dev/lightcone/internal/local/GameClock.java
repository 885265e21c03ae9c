package dev.lightcone.internal.local;

import org.agrona.concurrent.NanoClock;

/** The time of a local match. It moves only between polls, and skips a long gap such as a stop in a debugger. */
final class GameClock implements NanoClock {
    private static final long LONGEST_GAP_NS = 250_000_000;

    private final NanoClock wall;
    private long lastWallNs;
    private long nowNs;

    GameClock(NanoClock wall) {
        this.wall = wall;
        lastWallNs = wall.nanoTime();
    }

    void advance() {
        long wallNs = wall.nanoTime();
        nowNs += Math.max(0, Math.min(wallNs - lastWallNs, LONGEST_GAP_NS));
        lastWallNs = wallNs;
    }

    @Override
    public long nanoTime() {
        return nowNs;
    }
}
