package dev.lightcone.net.internal.node;

import static java.util.concurrent.TimeUnit.SECONDS;

/** A rate limit that allows a burst. */
public final class TokenBucket {
    private final double perNs;
    private final double burst;
    private double tokens;
    private long lastNs;

    public TokenBucket(double perSecond, double burst) {
        this.perNs = perSecond / SECONDS.toNanos(1);
        this.burst = burst;
        this.tokens = burst;
    }

    public boolean has(double amount, long nowNs) {
        tokens = Math.min(burst, tokens + Math.max(0, nowNs - lastNs) * perNs);
        lastNs = nowNs;
        return tokens >= amount;
    }

    public boolean take(double amount, long nowNs) {
        boolean hasEnough = has(amount, nowNs);
        if (hasEnough) {
            tokens -= amount;
        }
        return hasEnough;
    }
}
