package dev.lightcone.internal.play;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.world.World;

/**
 * The reveal rule: an action leaves this peer, for anyone at all, only once every present seat that could share its
 * island is bound to its own action for that tick.
 */
final class RevealRule {
    private final Members members;

    private final boolean isOpen;
    private final boolean isTurnBased;

    RevealRule(Rules rules, Members members) {
        this.members = members;
        isOpen = rules.protection() == Protection.OPEN;
        isTurnBased = rules.thinkTime().isPresent();
    }

    /** Returns the seats that keep this peer from revealing the tick. */
    long awaited(long tick, Logs logs, World<?> world) {
        long unbound = isOpen ? 0 : logs.unbound(~members.self(), tick);
        return unbound == 0 || isTurnBased ? unbound : unbound & world.seatsInReach(members.seat(), tick);
    }
}
