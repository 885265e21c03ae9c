package dev.lightcone.internal.simulation.faults;

import dev.lightcone.Match;
import dev.lightcone.Rules;
import dev.lightcone.internal.feed.Feed;
import dev.lightcone.internal.feed.Mark;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.simulation.oracle.ProbeGame;
import dev.lightcone.internal.time.Timings;
import java.time.Duration;
import java.util.stream.LongStream;

/** Checks that those who keep a feed let its past go. */
final class MemoryAudit {
    /** A feed keeps so many marks however old they are, and one more between two trims. */
    private static final int LASTING_MARKS = 4;

    private static final int MOST_STATES = 4;

    private MemoryAudit() {}

    /** Returns the calm play after which no feed has a use for what came before. */
    static Duration timeToForget(Rules rules) {
        return Duration.ofSeconds(Timings.KEPT_SECONDS + 5).plus(rules.spectatorDelay());
    }

    /** Called that long after the match stood at a tick. */
    static void check(Machine machine, Match<ProbeGame> match, long tick, Trace trace) {
        Feed feed = Peer.feed(match);
        if (feed == null) {
            return;
        }
        int interval = Mark.intervalTicks(match.setup().rules());
        long oldTick = Math.min(tick, feed.headTick() - (long) LASTING_MARKS * interval);
        if (LongStream.range(0, oldTick / interval).anyMatch(mark -> feed.markAt(mark * interval) != null)) {
            throw Invariant.EVERYTHING_IS_BOUNDED.broken(machine + " still keeps its feed from before tick " + oldTick);
        }
        // A checkpoint holds the world's own state beside the game's.
        if (feed.states().bytes() > MOST_STATES * (2L * match.game().state().length + 4096)) {
            throw Invariant.EVERYTHING_IS_BOUNDED.broken(
                    machine + " keeps " + feed.states().bytes() + " bytes of states for joiners");
        }
        trace.count("checked: a feed has let its past go", 1);
    }
}
