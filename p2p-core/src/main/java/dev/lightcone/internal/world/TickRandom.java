package dev.lightcone.internal.world;

import dev.lightcone.math.RandomStream;

/** One actor's random numbers. They depend on the seed, the actor and the tick alone, so there is nothing to save. */
final class TickRandom {
    static final int WORLD = -1;

    private final RandomStream stream;
    private final long key;
    private long currentTick = -1;

    TickRandom(long seed, int actor) {
        stream = new RandomStream(seed);
        key = scramble(stream.nextLong() + actor);
    }

    /** Returns the tick's stream, which goes on where it was if the tick has already drawn from it. */
    RandomStream at(long tick) {
        if (tick != currentTick) {
            currentTick = tick;
            stream.reset(scramble(key + tick));
        }
        return stream;
    }

    /** Lets a tick that is stepped again draw the same numbers. */
    void restart() {
        currentTick = -1;
    }

    private long scramble(long value) {
        stream.reset(value);
        return stream.nextLong();
    }
}
