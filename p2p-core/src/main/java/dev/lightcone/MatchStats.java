package dev.lightcone;

import java.time.Duration;

/**
 * A live view of one peer's counters since it entered the match.
 *
 * <p>Read it on the polling thread. Only the library implements this interface, so it may gain methods.
 */
public interface MatchStats {
    /** Returns the ticks in which no other seat shared this seat's island. */
    long freeTicks();

    /** Returns the ticks in which this seat shared an island with another. */
    long lockstepTicks();

    /**
     * Returns the time that a due tick of this seat waited for the network, in ticks. With prediction, a tick waits only
     * once no more may be predicted. A wait that every tick has is input delay instead.
     */
    double stalledTicks();

    /** Returns the longest that one due tick waited. */
    Duration longestStall();

    /** Returns the mean input delay of this seat's actions, in ticks: the true one, if the rules fix too short a one. */
    double meanInputDelay();

    /** Returns how often {@link Match#predicted()} was computed afresh, after a wrong guess or a verdict. */
    default long corrections() {
        return 0;
    }

    /** Returns how many ticks a correction played on average, from the confirmed game up to the predicted one. */
    default double meanCorrectionTicks() {
        return 0;
    }

    /** Returns the most ticks that one correction played. */
    default int deepestCorrectionTicks() {
        return 0;
    }

    /** Returns how many checkpoints were loaded. */
    int restores();

    /** Returns how many packets were dropped as malformed or forged. */
    long rejectedPackets();
}
