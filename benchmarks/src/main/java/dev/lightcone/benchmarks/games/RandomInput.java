package dev.lightcone.benchmarks.games;

import dev.lightcone.Match;
import dev.lightcone.math.RandomStream;
import java.nio.ByteBuffer;

/** Holds eight fresh random bytes before every poll, so that no two actions are alike. */
public final class RandomInput {
    private final ByteBuffer input = ByteBuffer.allocate(Long.BYTES);
    private final RandomStream random;

    public RandomInput(long seed) {
        random = new RandomStream(seed);
    }

    public void play(Match<?> match) {
        match.input(input.putLong(0, random.nextLong()));
    }
}
