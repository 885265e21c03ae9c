package dev.lightcone.internal.roster;

import dev.lightcone.Rules;
import dev.lightcone.internal.time.Timings;

/**
 * What counts against a seat: only lateness that was its own.
 *
 * @param removals how often it was removed for that, which the rules may limit
 * @param forgivenTick when all of it will have been forgiven
 * @param returnTick the tick before which the seat isn't taken back
 */
public record Conduct(int removals, long forgivenTick, long returnTick) {
    static final Conduct CLEAN = new Conduct(0, 0, 0);

    /** Any line drops out twice; and with a cap, a line that has got better is soon forgiven. */
    private static final int FREE_STRIKES = 2;

    private static final int MOST_STRIKES = 6;

    /** Counts a removal. A turn-based match has no wait, since there a stall costs less than a turn. */
    Conduct afterLateness(long tick, Rules rules) {
        long period = (long) Timings.FORGIVENESS_SECONDS * rules.tickRate();
        long owed = Math.max(0, Math.min(forgivenTick - tick, (MOST_STRIKES - 1) * period));
        int excess = (int) ((owed + period - 1) / period) - FREE_STRIKES;
        long seconds = excess < 0 || rules.thinkTime().isPresent()
                ? 0
                : Math.min(Timings.FIRST_RETURN_WAIT_SECONDS << excess, Timings.LAST_RETURN_WAIT_SECONDS);
        return new Conduct(removals + 1, tick + owed + period, tick + seconds * rules.tickRate());
    }
}
