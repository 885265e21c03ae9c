package dev.lightcone.internal.pace;

import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Hash;
import java.util.HashSet;
import java.util.Set;

/**
 * The requests that one seat has made to pause and to resume. Each uses up some of its budget, which bounds their
 * number. They are rationed too, or a crowd of them could hold up the one that stops the clock.
 */
final class PauseRequests {
    private static final int PER_SECOND = 8;

    private final Set<Hash> statements = new HashSet<>();
    private final Ration ration;

    PauseRequests(Time time) {
        ration = new Ration(time, 2 * Time.SECOND);
    }

    boolean has(Hash statement) {
        return statements.contains(statement);
    }

    /** Returns the least pause time that the earlier requests have used. A pause and its end are two. */
    long add(Hash statement) {
        long usedNs = statements.size() * Timings.SHORTEST_PAUSE_NS / 2;
        statements.add(statement);
        return usedNs;
    }

    /** Returns whether one more may come from the seat itself. What others pass on is theirs to ration. */
    boolean takeTurn() {
        return take(1);
    }

    /** The same for this peer's own pause and its end, which count double, since the network may bunch them. */
    boolean takeOwnTurn() {
        return take(4);
    }

    private boolean take(int count) {
        boolean hasRoom = ration.hasRoom();
        ration.spend(hasRoom ? count : 0, PER_SECOND);
        return hasRoom;
    }
}
