package dev.lightcone.internal.standing;

import dev.lightcone.Outcome;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.event.Ending;
import dev.lightcone.internal.lobby.Door;
import dev.lightcone.internal.remote.Members;
import dev.lightcone.internal.roster.History;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.wire.Seats;
import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Ends the match for an absent peer that has no way back, and says why. */
public final class DeadEnds {
    /** A state that is out of date by the time it has loaded is fetched again so often. */
    private static final int MOST_LOADS = 3;

    private final Rules rules;
    private final Time time;
    private final History history;
    private final Members members;
    private final long patienceNs;
    private final long createdNs;
    private long heardNs;
    private long progressNs;
    private long steppedTick;
    private long fedNs;
    private int loads;
    private @Nullable Ending release;

    public DeadEnds(Rules rules, Time time, History history, Members members, Duration patience) {
        this.rules = rules;
        this.time = time;
        this.history = history;
        this.members = members;
        patienceNs = patience.toNanos();
        heardNs = time.nowNs();
        progressNs = heardNs;
        createdNs = heardNs;
    }

    /** Called while this peer needs nobody. */
    void onSafe() {
        heardNs = time.nowNs();
        progressNs = heardNs;
        loads = 0;
    }

    /** Catching up is progress, and so is sitting out a wait; asking in vain isn't. */
    void onStepping(long settledTick, boolean isAsking) {
        boolean hasMoved = settledTick != steppedTick;
        steppedTick = settledTick;
        fedNs = hasMoved || isAsking || members.reachable() == 0 ? time.nowNs() : fedNs;
        if (isAsking ? settledTick < history.roster().conduct(members.seat()).returnTick() : hasMoved) {
            progressNs = time.nowNs();
        }
    }

    void onProgress(long atNs) {
        progressNs = Math.max(progressNs, atNs);
    }

    /** Called when a state had to be loaded in place of one that had only fallen behind. */
    void onReload() {
        loads++;
    }

    /** Called when a verdict has taken the seat from this process, which had played in it. */
    void onReleased(boolean bans, long ticks) {
        release = released(bans, ticks);
    }

    boolean isReleased() {
        return release != null;
    }

    public static Ending released(boolean bans, long ticks) {
        return Ending.of(
                Outcome.Kind.EVICTED,
                bans
                        ? Door.KICKED
                        : "the other players freed this seat while it was absent; join again to take a free one",
                ticks);
    }

    public static Ending outOfVerdicts(long ticks) {
        return Ending.of(
                Outcome.Kind.UNREACHABLE,
                "a seat holds the match up, and its " + History.LIMIT + " verdicts are used up; start a new match",
                ticks);
    }

    /** Returns whether this peer has waited for half as long as it would for a state that doesn't come. */
    boolean isHalfOver() {
        return isDeserted() || time.since(progressNs) > progressLimitNs() / 2;
    }

    /** Called when this peer has logs to step again. */
    void onBriefed() {
        fedNs = time.nowNs();
    }

    /**
     * Returns whether peers that hear this one have let it catch up by no tick, for longer than a secession could have
     * stalled them.
     */
    boolean isStarved() {
        long timeoutNs = Math.max(rules.revealTimeout().toNanos(), Timings.gatheringNs(members.roundTripNs()));
        return time.since(fedNs) > (Timings.SECESSION_TIMEOUTS + 2) * timeoutNs;
    }

    /** Returns whether this peer has heard nobody play for half as long as it would wait. */
    boolean isDeserted() {
        return time.since(heardNs) > silenceLimitNs() / 2;
    }

    @Nullable
    Ending poll(long ticks, long tooSlowNs) {
        Roster roster = history.roster();
        int seat = members.seat();
        boolean isEvicted = Seats.has(roster.evicted(), seat);
        release = seat < 0 ? release : null;
        String refusal = seat < 0 ? Door.refusal(roster, members.key()) : null;
        boolean isShutOut = isEvicted || release != null || refusal != null;
        heardNs = members.voices() != 0 && !isShutOut ? time.nowNs() : heardNs;
        if (isShutOut) {
            // The first to speak may be a liar with a history of its own, so the others get their say.
            boolean isUndisputed = time.since(createdNs) > Timings.LINKING_NS && !members.hearsAnotherHistory();
            if (!isUndisputed && time.since(heardNs) <= patienceNs) {
                return null;
            }
            if (isEvicted) {
                return Ending.of(
                        Outcome.Kind.EVICTED, eviction(roster.spell(seat).reason()), ticks);
            }
            return release != null ? release : Ending.of(Outcome.Kind.REFUSED, Objects.requireNonNull(refusal), ticks);
        }
        String cause = null;
        if (time.since(heardNs) > (mayAnotherTakeOver() ? patienceNs : silenceLimitNs())) {
            cause = "no peer that plays is left to take it back; start a new match";
        } else if (time.since(progressNs) > progressLimitNs()) {
            cause = "the peers that play don't vouch for a state, or don't take it back; join again later";
        } else if (loads >= MOST_LOADS) {
            cause = "the match moves on too far each time that this machine loads it; make the game load faster";
        } else if (tooSlowNs > Math.max(patienceNs, 2 * Timings.TOO_SLOW_NS)) {
            cause = "this machine steps the game too slowly to catch up; lower the tick rate, or use a faster one";
        }
        return cause == null ? null : Ending.of(Outcome.Kind.UNREACHABLE, "this seat is absent, and " + cause, ticks);
    }

    private String eviction(Reason reason) {
        return Reasons.isCheat(reason)
                ? "the other peers evicted this seat for cheating: " + Reasons.text(reason)
                : "the other peers evicted this seat for lateness: the rules allow " + rules.removalLimit()
                        + " removals";
    }

    private boolean mayAnotherTakeOver() {
        Roster roster = history.roster();
        return Seats.list(roster.absent() & ~members.self()).stream()
                .anyMatch(seat -> roster.spell(seat).presence() == Turn.Presence.ABSENT);
    }

    private long silenceLimitNs() {
        boolean haveAllLeft = members.left() != 0 && members.left() == members.othersPresent();
        return haveAllLeft ? Math.min(patienceNs, Timings.LINGER_NS) : patienceNs;
    }

    /** The others may need a secession before they can brief anyone. */
    private long progressLimitNs() {
        return 2
                * (patienceNs
                        + Timings.SECESSION_TIMEOUTS * rules.revealTimeout().toNanos());
    }
}
