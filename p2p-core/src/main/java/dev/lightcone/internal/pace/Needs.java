package dev.lightcone.internal.pace;

import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;

/**
 * What each link needs for lockstep without stalls: time for a commitment out and a reveal back, plus a margin that
 * follows jitter and loss, and enough copies of each item to make use of that margin.
 */
public final class Needs {

    private final Rules rules;
    private final Time time;
    private final Members members;
    private final Remotes remotes;

    private final MatchClock clock;
    private final boolean commits;
    private final int[] ticks = new int[Limits.SEATS];
    private final int[] staleness;
    private final int[] losses = new int[Limits.SEATS];
    private final long[] confirmedNs = new long[Limits.SEATS];
    private int mostLosses;
    private long graceNs;
    private long worstLatencyNs;

    public Needs(Rules rules, Time time, Members members, Remotes remotes, MatchClock clock) {
        this.rules = rules;
        this.time = time;
        this.members = members;
        this.remotes = remotes;
        this.clock = clock;
        commits = rules.protection() != Protection.OPEN;
        staleness = new int[rules.seats()];
    }

    /** Returns the input delay that lockstep with the seat needs. */
    public int ticks(int seat) {
        return ticks[seat];
    }

    /** Returns how many packets should carry each item. Loss on any link suggests that this one will have some. */
    public int copies(int seat) {
        int allowed = Math.max(losses[seat], Math.min(mostLosses, 1));
        // Long ticks leave time for a repair, and their copies are whole packets.
        return (clock.tickNs() >= Timings.LONG_TICK_NS ? Math.min(allowed, 1) : allowed) + 2;
    }

    public boolean isAnyLossy() {
        return mostLosses > 0;
    }

    public boolean isLossy(int seat) {
        return losses[seat] > 0;
    }

    /** Returns the time between two copies. */
    public long repeatNs() {
        return clock.tickNs() <= Timings.FAST_TICK_NS ? clock.tickNs() : Timings.SLOW_REPEAT_NS;
    }

    /** Returns how late an action may be through nobody's fault. */
    public long graceNs() {
        return graceNs;
    }

    /** The same, for a reveal. A third seat can hold that up, by a commitment that must be fetched through others. */
    public long revealGraceNs() {
        return Seats.count(members.present()) > 2 ? 2 * graceNs : graceNs;
    }

    /** Returns the longest way to a seat that is near. Peers need it: a reveal to that seat waits for them. */
    public long worstLatencyNs() {
        return worstLatencyNs;
    }

    /** Returns by how many ticks each seat's actor trails in good health; -1 if it is absent. */
    int[] staleness() {
        return staleness;
    }

    public void update(long nearSeats) {

        long slowestNs = members.roundTripNs();
        long longestNs = Math.min(Timings.LONGEST_NEED_NS, rules.horizon().toNanos() / 2);
        // Polled once a frame, the measured round trip already includes the wait for the next packet.
        long holdNs = clock.tickNs() <= Timings.FAST_TICK_NS && time.pollIntervalNs() < clock.tickNs() / 2
                ? clock.tickNs()
                : 0;
        long longestNeedNs = 0;
        mostLosses = 0;
        worstLatencyNs = 0;
        Arrays.fill(staleness, -1);
        for (Remote remote : remotes.all()) {
            int seat = remote.seat();
            if (!Seats.has(members.present(), seat)) {
                continue;
            }
            // Over a broken link, logs come by way of a third peer, on request.
            long latencyNs = remote.isConnected() || remote.meter().samples() == 0
                    ? remote.meter().slowRoundTripNs() / 2
                    : slowestNs + 2 * repeatNs();
            losses[seat] = remote.meter().lossesToAllow(remote.status().loss());
            long roundNs = latencyNs + Math.max(latencyNs, remote.status().worstLatencyNs());
            long pathNs = commits ? roundNs : latencyNs;
            long marginNs = Timings.NEED_SLACK_NS + Math.max(losses[seat] * repeatNs(), commits ? holdNs : repeatNs());
            long needNs = Math.min(pathNs + marginNs, longestNs);
            settle(seat, losses[seat] == 0 && fitsOneTick(roundNs) ? 1 : clock.ticks(needNs));
            mostLosses = Math.max(mostLosses, losses[seat]);
            staleness[seat] = clock.ticks(latencyNs + marginNs) + rules.prediction();
            longestNeedNs = Math.max(longestNeedNs, needNs);
            if (Seats.has(nearSeats, seat)) {
                worstLatencyNs = Math.max(worstLatencyNs, latencyNs);
            }
        }
        if (Seats.has(members.present(), members.seat())) {
            staleness[members.seat()] = rules.prediction();
        }
        graceNs = Math.min(Math.max(longestNeedNs, slowestNs) + Timings.GRACE_SLACK_NS, Timings.LONGEST_GRACE_NS);
    }

    /**
     * Returns whether a round is so short that it needs no margin: reveals then go at once, in packets of their own. Each
     * end may bind a poll late. So a game that polls once a tick never fits: uneven frames would stall it.
     */
    private boolean fitsOneTick(long roundNs) {
        return roundNs + 2 * time.pollIntervalNs() + Timings.NEED_SLACK_NS < clock.tickNs();
    }

    private void settle(int seat, int need) {
        if (need >= ticks[seat] || !clock.isRunning() || time.since(confirmedNs[seat]) > Timings.STEADY_NEED_NS) {
            ticks[seat] = need;
            confirmedNs[seat] = time.nowNs();
        }
    }
}
