package dev.lightcone.internal.feed;

import dev.lightcone.Rules;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Hash;

/**
 * A place in a feed at which a follower can begin.
 *
 * @param chain what the seals before it have come to
 * @param atNs when it got to this peer
 */
public record Mark(long tick, long position, Hash chain, Roster roster, long atNs) {
    /** Returns the ticks between two marks: each checkpoint has one, and without checkpoints each second. */
    public static int intervalTicks(Rules rules) {
        int ticks = Time.ticksIn(rules.checkpointInterval(), rules.tickRate());
        return ticks > 0 ? ticks : rules.tickRate();
    }
}
