package dev.lightcone.internal.roster;

import dev.lightcone.KickPolicy;
import dev.lightcone.internal.wire.Seats;

/** Who has a say when a seat is to be taken from its owner, and how many must ask. */
public final class KickRule {
    private KickRule() {}

    public static boolean hasSay(KickPolicy policy, Roster roster, int mover, int seat) {
        return policy != KickPolicy.NOBODY
                && mover != seat
                && Seats.has(roster.present(), mover)
                && (!isHostsCall(policy, roster) || mover == roster.host());
    }

    /** Returns how many more must ask, after one with a say has. */
    public static int lacking(KickPolicy policy, Roster roster, long movers) {
        int quorum = Seats.count(roster.present()) / 2 + 1;
        return isHostsCall(policy, roster) ? 0 : Math.max(0, quorum - Seats.count(movers & roster.present()));
    }

    /** Returns the text of a motion's event. */
    public static String describe(int mover, int seat, boolean bans, int lacking) {
        return "seat " + mover + " asks to " + (bans ? "kick" : "free") + " seat " + seat
                + (lacking == 0 ? ", which is enough" : "; " + lacking + " more must");
    }

    private static boolean isHostsCall(KickPolicy policy, Roster roster) {
        return policy == KickPolicy.HOST && Seats.has(roster.present(), roster.host());
    }
}
