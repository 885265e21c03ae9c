package dev.lightcone.internal;

import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.math.RandomStream;
import java.util.random.RandomGenerator;
import org.agrona.concurrent.NanoClock;
import org.jspecify.annotations.Nullable;

/**
 * All that a peer takes from the outside world, real or simulated.
 *
 * @param entropy secret and unpredictable in a real match; salts are derived from it
 * @param shuffleSteps whether to take the legal step orders in a random order, to expose a game that depends on one
 */
public record Environment(
        Transport transport,
        Signer signer,
        NanoClock clock,
        RandomGenerator entropy,
        Storage storage,
        boolean shuffleSteps) {
    /** Returns what picks the order of a new world's steps, or null for the usual one. */
    public @Nullable RandomStream newShuffle() {
        return shuffleSteps ? new RandomStream(entropy.nextLong()) : null;
    }
}
