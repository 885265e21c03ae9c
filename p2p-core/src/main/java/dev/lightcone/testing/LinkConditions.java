package dev.lightcone.testing;

import dev.lightcone.internal.Check;
import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;

/**
 * How one direction of a simulated link treats its packets.
 *
 * <p>Immutable: each {@code with} method returns a copy, or throws {@link IllegalArgumentException} with the allowed
 * range.
 */
public final class LinkConditions {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    private Duration delay = Duration.ZERO;
    private Duration jitter = Duration.ZERO;
    private double loss;
    private Duration burstLength = Duration.ZERO;
    private Duration burstInterval = MINUTE;
    private double duplicates;
    private double reordering;
    private long bytesPerSecond = Long.MAX_VALUE;

    private LinkConditions() {}

    /** Returns a link that delivers every packet once, at once. */
    public static LinkConditions perfect() {
        return new LinkConditions();
    }

    /** Returns a link that delays each packet by half of this round trip, of up to a minute. */
    public static LinkConditions roundTrip(Duration roundTrip) {
        Check.range("roundTrip", roundTrip, Duration.ZERO, MINUTE);
        return perfect().withDelay(roundTrip.dividedBy(2));
    }

    /** Sets the least time that a packet takes, up to a minute. */
    public LinkConditions withDelay(Duration oneWay) {
        Check.range("delay", oneWay, Duration.ZERO, MINUTE);
        return with(copy -> copy.delay = oneWay);
    }

    /** Delays each packet by up to this much more, evenly spread. Packets stay in order. */
    public LinkConditions withJitter(Duration jitter) {
        Check.range("jitter", jitter, Duration.ZERO, MINUTE);
        return with(copy -> copy.jitter = jitter);
    }

    /** Loses this share of packets, from 0 to 1, each by its own chance. */
    public LinkConditions withLoss(double share) {
        return with(copy -> copy.loss = share("loss", share));
    }

    /** Also loses every packet for {@code length}, after quiet times that average {@code interval}. */
    public LinkConditions withBursts(Duration length, Duration interval) {
        return with(copy -> {
            copy.burstLength = Check.range("a burst's length", length, Duration.ZERO, MINUTE);
            copy.burstInterval = Check.range("a burst's interval", interval, Duration.ofMillis(1), Duration.ofHours(1));
        });
    }

    /** Delivers this share of packets twice. */
    public LinkConditions withDuplicates(double share) {
        return with(copy -> copy.duplicates = share("duplicates", share));
    }

    /** Holds this share of packets back for up to 50 ms, so that later ones overtake them. */
    public LinkConditions withReordering(double share) {
        return with(copy -> copy.reordering = share("reordering", share));
    }

    /** Carries at least 100 bytes a second, queues the excess for half a second and drops the rest. */
    public LinkConditions withBandwidth(long bytesPerSecond) {
        return with(copy -> copy.bytesPerSecond = Check.range("bandwidth", bytesPerSecond, 100, Long.MAX_VALUE));
    }

    public Duration delay() {
        return delay;
    }

    public Duration jitter() {
        return jitter;
    }

    public double loss() {
        return loss;
    }

    public Duration burstLength() {
        return burstLength;
    }

    public Duration burstInterval() {
        return burstInterval;
    }

    public double duplicates() {
        return duplicates;
    }

    public double reordering() {
        return reordering;
    }

    /** Returns the bytes per second; {@link Long#MAX_VALUE} by default. */
    public long bandwidth() {
        return bytesPerSecond;
    }

    @Override
    public String toString() {
        return String.format(
                Locale.ROOT,
                "%d+%d ms one way, %.0f %% loss, %d ms bursts, %.0f %% duplicates, %.0f %% reordering",
                delay.toMillis(),
                jitter.toMillis(),
                loss * 100,
                burstLength.toMillis(),
                duplicates * 100,
                reordering * 100);
    }

    private static double share(String name, double share) {
        if (!(share >= 0 && share <= 1)) {
            throw new IllegalArgumentException(name + " must be from 0 to 1, but is " + share);
        }
        return share;
    }

    private LinkConditions with(Consumer<LinkConditions> change) {
        LinkConditions copy = new LinkConditions();
        copy.delay = delay;
        copy.jitter = jitter;
        copy.loss = loss;
        copy.burstLength = burstLength;
        copy.burstInterval = burstInterval;
        copy.duplicates = duplicates;
        copy.reordering = reordering;
        copy.bytesPerSecond = bytesPerSecond;
        change.accept(copy);
        return copy;
    }
}
