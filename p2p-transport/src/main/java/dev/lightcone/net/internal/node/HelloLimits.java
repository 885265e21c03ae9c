package dev.lightcone.net.internal.node;

import java.util.Arrays;
import java.util.random.RandomGenerator;

/**
 * Caps the handshakes that others can make this node compute, and with them the guesses at its password. Members have
 * an allowance of their own, which strangers can't use up.
 */
final class HelloLimits {
    static final int PER_SECOND = 40;
    static final int PER_SOURCE_PER_SECOND = 10;
    static final int BURST = 8;

    private static final int MEMBERS_PER_SECOND = 100;
    private static final int SOURCES = 256;

    private final TokenBucket strangers = new TokenBucket(PER_SECOND, BURST);
    private final TokenBucket members = new TokenBucket(MEMBERS_PER_SECOND, BURST);
    private final TokenBucket[] sources = new TokenBucket[SOURCES];
    private final long multiplier;

    HelloLimits(RandomGenerator entropy) {
        multiplier = entropy.nextLong() | 1;
        Arrays.setAll(sources, i -> new TokenBucket(PER_SOURCE_PER_SECOND, BURST));
    }

    boolean admit(long source, boolean isMember, long nowNs) {
        TokenBucket own = sources[(int) ((source * multiplier) >>> Long.numberOfLeadingZeros(SOURCES - 1))];
        TokenBucket shared = isMember ? members : strangers;
        return own.has(1, nowNs) && shared.take(1, nowNs) && own.take(1, nowNs);
    }
}
