package dev.lightcone.internal.peer;

import dev.lightcone.Protection;
import dev.lightcone.internal.log.Logs;
import dev.lightcone.internal.verdict.Assembly;
import dev.lightcone.internal.world.World;

/**
 * The reveal rule: an action leaves this peer, for anyone at all, only once every present seat that could share its
 * island is bound to its own action for that tick.
 */
final class RevealRule {
    private final Assembly assembly;
    private final boolean isOpen;
    private final boolean isTurnBased;

    RevealRule(Assembly assembly) {
        this.assembly = assembly;
        isOpen = assembly.rules().protection() == Protection.OPEN;
        isTurnBased = assembly.rules().thinkTime().isPresent();
    }

    /** Returns the seats that keep this peer from revealing the tick. */
    long awaited(long tick, Logs logs, World<?> world) {
        long unbound = isOpen ? 0 : logs.unbound(~assembly.self(), tick);
        return unbound == 0 || isTurnBased ? unbound : unbound & world.seatsInReach(assembly.seat(), tick);
    }
}
