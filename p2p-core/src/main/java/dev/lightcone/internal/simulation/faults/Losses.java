package dev.lightcone.internal.simulation.faults;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.peer.Peer;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.simulation.Cluster;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The inspector's account of the seventh invariant: no single member can take from the others their seats, their state or
 * their memory. It holds wherever there are {@link Majorities}, but for one restore for each contradiction that the
 * cheater signs, at the price of eviction.
 */
final class Losses {
    private static final Invariant PROMISE = Invariant.NO_MEMBER_TAKES_FROM_THE_OTHERS;

    private record Absence(Player viewer, int seat) {}

    private final Cluster cluster;
    private final Cast cast;
    private final CheaterWatch cheater;
    private final Majorities majorities;
    /** Whether nothing but the cheater can be the cause of an absence or a restore, and it has a majority against it. */
    private final boolean isCheaterToBlame;

    private final Map<Absence, Integer> absences = new HashMap<>();
    private final Map<Integer, Integer> restoresBySeat = new HashMap<>();

    Losses(Cluster cluster, Cast cast, CheaterWatch cheater, Majorities majorities) {
        this.cluster = cluster;
        this.cast = cast;
        this.cheater = cheater;
        this.majorities = majorities;
        isCheaterToBlame = majorities.isUnbreakable() && cast.players.stream().anyMatch(player -> !player.isHonest);
    }

    /** Takes an honest peer's event. */
    void onEvent(Player player, MatchEvent event) {
        if (!isCheaterToBlame) {
            return;
        }
        if (event.type() == MatchEvent.Type.RESTORED) {
            allow(restoresBySeat.merge(player.seat(), 1, Integer::sum), player + " restored");
        } else if (event.type() == MatchEvent.Type.ABSENT && !cast.isCheater(event.seat())) {
            // A restore takes an absence.
            allow(
                    absences.merge(new Absence(player, event.seat()), 1, Integer::sum),
                    player + " saw seat " + event.seat() + " absent (" + event.text() + ")");
        }
    }

    void inspect() {
        if (cast.cheaters() == 0) {
            return;
        }
        majorities.inspect();
        for (Player player : cast.those(it -> it.isHonest && it.node.isRunning())) {
            History history = Peer.history(player.match());
            long verdicts = history == null ? 0 : majorities.verdictsWithAnHonestMajority(history);
            if (verdicts > mostVerdicts()) {
                throw PROMISE.broken(
                        player + " holds " + verdicts + " verdicts, and the rate limits allow " + mostVerdicts());
            }
        }
    }

    boolean arePaidFor(Player player) {
        return restoresBySeat.isEmpty()
                || Seats.hasAll(
                        Objects.requireNonNull(Peer.history(player.match()))
                                .roster()
                                .evicted(),
                        cast.cheaters());
    }

    void checkAtTheEnd(List<Player> finishers) {
        if (absences.keySet().stream().anyMatch(absence -> !restoresBySeat.containsKey(absence.seat))) {
            throw PROMISE.broken("an honest seat was absent, and not for a restore");
        }
        if (!finishers.stream().allMatch(this::arePaidFor)) {
            throw PROMISE.broken("the cheater caused a restore, and wasn't evicted");
        }
    }

    private void allow(int times, String loss) {
        if (times > cheater.contradictions()) {
            throw PROMISE.broken(loss + " " + times + " times, for " + cheater.contradictions() + " contradictions");
        }
    }

    /** Each peer allows the cheater its own rounds; and each time that a seat is fenced, it may come and go. */
    private long mostVerdicts() {
        long rounds = Timings.ROUND_BURST + cluster.nowNs() / Timings.ROUND_ALLOWANCE_NS;
        int doublings = Long.numberOfTrailingZeros(Timings.LAST_FENCE_BACKOFF_NS / Timings.FIRST_FENCE_BACKOFF_NS);
        long fences = (doublings + 1) * (1 + cluster.nowNs() / (2 * Timings.LAST_FENCE_BACKOFF_NS));
        long travellers = isCheaterToBlame ? 1 + restoresBySeat.size() : cast.players.size();
        return (cast.players.size() - 1) * rounds + travellers * (1 + 2 * fences);
    }
}
