package dev.lightcone.internal.follow;

import dev.lightcone.MatchEvent;
import dev.lightcone.Rules;
import dev.lightcone.internal.event.Events;
import dev.lightcone.internal.feed.Attestations;
import dev.lightcone.internal.recovery.Checkpoints;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Notary;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.World;
import java.util.Arrays;

/**
 * Holds a spectator's game against what the feed says of it. Seals show who wrote the feed; this shows whether its game is
 * the one that is being played.
 */
public final class Scrutiny {
    private final Time time;
    private final Notary notary;
    private final Checkpoints checkpoints;
    private final Events events;
    private final boolean needsAttestations;
    private final int intervalTicks;
    private final long graceTicks;
    /** By seat, the newest tick for which it has signed this peer's own hash, or from which it is expected to. */
    private final long[] vouchedTicks;

    private final long[] attestedTicks;
    /** A source has a false feed until its origin is repaired and the delay has passed. Till then a miss counts once. */
    private final long sameMissNs;

    private long missedTick = -1;
    private long missedNs;
    private int misses;

    /** The first hash that the game has missed. Later ones follow from it, and how many it meets is chance. */
    private long differingTick = -1;
    /** Since when most seats have been silent; the tick is -1 while they aren't. */
    private long doubtTick = -1;

    private long doubtNs;
    private boolean isTold;

    /** A referee's word is enough. A player's needs that of the others, who sign their checkpoints. */
    public Scrutiny(Rules rules, boolean isRefereed, Time time, Notary notary, Checkpoints checkpoints, Events events) {
        this.time = time;
        this.notary = notary;
        this.checkpoints = checkpoints;
        this.events = events;
        needsAttestations = !isRefereed;
        sameMissNs = Timings.DISPUTE_NS + rules.spectatorDelay().toNanos();
        intervalTicks = Attestations.intervalTicks(rules);
        graceTicks = checkpoints.areRegular()
                ? (long) Timings.UNVOUCHED_SECONDS * rules.tickRate() + 2L * intervalTicks
                : Long.MAX_VALUE;
        vouchedTicks = new long[rules.seats()];
        attestedTicks = new long[rules.seats()];
    }

    public void onWorld(World<?> world) {
        Arrays.fill(vouchedTicks, world.settledTick());
        Arrays.fill(attestedTicks, -1);
        doubtTick = -1;
    }

    public void onAgreed(long tick, Hash hash) {
        byte[] own = checkpoints.hashAt(tick);
        if (differingTick < 0 && own != null && !hash.matches(own)) {
            differingTick = tick;
        }
    }

    public void onAttestation(int seat, long tick, byte[] signature, Roster roster) {
        byte[] own = checkpoints.hashAt(tick);
        if (own != null
                && tick > attestedTicks[seat]
                && notary.isSignedBy(
                        roster.owner(seat), Attestations.statement(notary, tick, new Hash(own)), signature)) {
            attestedTicks[seat] = tick;
            vouchedTicks[seat] = tick;
        }
    }

    /** Returns whether the game has missed a hash that the feed names, and tells the spectator. */
    public boolean takeDifference() {
        long tick = differingTick;
        differingTick = -1;
        if (tick >= 0 && (tick != missedTick || time.since(missedNs) > sameMissNs)) {
            missedTick = tick;
            missedNs = time.nowNs();
            misses++;
            warn(tick, "the game that this spectator is fed doesn't reach the state that the feed names");
        }
        return tick >= 0;
    }

    /** Returns how often the game has missed a hash. */
    public int misses() {
        return misses;
    }

    /** Tells the spectator when most of the present seats have stopped vouching for its game. */
    public void poll(long settledTick, Roster roster) {
        long silent = 0;
        for (long s = needsAttestations ? roster.present() : 0; s != 0; s &= s - 1) {
            int seat = Seats.first(s);
            long sinceTick = Math.max(vouchedTicks[seat], roster.spell(seat).firstTick());
            silent |= settledTick - sinceTick > graceTicks ? Seats.of(seat) : 0;
        }
        boolean isDoubtful = silent != 0 && !Seats.isMajority(~silent, roster.present());
        if (!isDoubtful || doubtTick < 0) {
            doubtTick = isDoubtful ? settledTick : -1;
            doubtNs = time.nowNs();
            isTold = false;
        }
        // A source that has been away catches up without the others' word, which comes again with the next ticks.
        if (!isTold
                && isDoubtful
                && time.since(doubtNs) > Timings.DOUBT_NS
                && settledTick - doubtTick > intervalTicks) {
            isTold = true;
            warn(
                    settledTick,
                    "this may not be the game that is being played: seats " + Seats.list(silent)
                            + " don't vouch for it");
        }
    }

    /** Returns whether every present seat has signed the state after so many ticks, as far as it must. */
    public boolean isConfirmed(long ticks, Roster roster) {
        return !needsAttestations
                || Seats.list(roster.present()).stream().allMatch(seat -> attestedTicks[seat] == ticks);
    }

    private void warn(long tick, String text) {
        events.add(MatchEvent.Type.WARNING, MatchEvent.Reason.FALSE_FEED, -1, tick, text);
    }
}
