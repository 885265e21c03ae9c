package dev.lightcone.internal.recovery;

import dev.lightcone.Turn;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Spell;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Checkpoint;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** One checkpoint on which peers differ: who holds which hash, and this peer's side of the report. */
final class Dispute {
    final long tick;
    final long openedNs;
    final int opponent;

    /** Null if the state is no longer kept. */
    final byte @Nullable [] evidence;

    final @Nullable Checkpoint lastAgreed;

    /** Those present when it began: a seat that stops over it doesn't thereby hand the others a majority. */
    private final long jury;

    private final Map<Hash, Long> holders = new HashMap<>();
    private long differing;
    private long shown;
    private long waitingSinceNs;

    /** Which state prevails. */
    enum Majority {
        OURS,
        THEIRS,
        NOBODY,
        UNDECIDED
    }

    Dispute(long tick, long nowNs, int opponent, long jury, byte @Nullable [] evidence, @Nullable Checkpoint agreed) {
        this.tick = tick;
        this.openedNs = nowNs;
        waitingSinceNs = nowNs;
        shown = Seats.of(opponent);
        this.opponent = opponent;
        this.jury = jury;
        this.evidence = evidence;
        lastAgreed = agreed == null || agreed.tick() >= tick
                ? null
                : Checkpoint.of(agreed.tick(), Arrays.copyOf(agreed.array(), agreed.length()));
    }

    void onDiffering(int seat, Hash hash) {
        if (!Seats.has(differing, seat)) {
            differing |= Seats.of(seat);
            holders.merge(hash, Seats.of(seat), (a, b) -> a | b);
        }
    }

    long differing() {
        return differing;
    }

    /** Returns the differing seats that have yet to be shown this peer's witnesses, and counts them as shown. */
    long takeUnshown() {
        long unshown = differing & ~shown;
        shown |= unshown;
        return unshown;
    }

    /** Returns since when every witness has been on its way. */
    long waitingSinceNs() {
        return waitingSinceNs;
    }

    void restartWait(long nowNs) {
        waitingSinceNs = nowNs;
    }

    long unheard(long agreeing, long present) {
        return jury & present & ~agreeing & ~differing;
    }

    /**
     * While the sides are even, fewer count: first not those who have the state on a sponsor's word, then not those who
     * were removed as late either. A seat that has said goodbye stays, as it may have stopped over this very dispute.
     */
    Majority majority(long agreeing, Roster roster) {
        long secondHand = those(roster, this::isSecondHand);
        long late = those(roster, spell -> spell.presence() == Turn.Presence.ABSENT);
        return LongStream.of(0, secondHand, secondHand | late)
                .mapToObj(excluded -> majority(agreeing, roster.present(), excluded))
                .filter(majority -> majority != Majority.NOBODY)
                .findFirst()
                .orElse(Majority.NOBODY);
    }

    private boolean isSecondHand(Spell spell) {
        return switch (spell.presence()) {
            case PRESENT -> spell.firstTick() >= tick;
            case ABSENT -> spell.at(tick - 1).presence() != Turn.Presence.PRESENT;
            default -> false;
        };
    }

    private long those(Roster roster, Predicate<Spell> condition) {
        return Seats.list(jury).stream()
                .filter(seat -> condition.test(roster.spell(seat)))
                .mapToLong(Seats::of)
                .sum();
    }

    private Majority majority(long agreeing, long present, long excluded) {
        long counted = jury & (present | agreeing | differing) & ~excluded;
        if (Seats.isMajority(agreeing & ~differing, counted)) {
            return Majority.OURS;
        }
        if (holders.values().stream().anyMatch(seats -> Seats.isMajority(seats, counted))) {
            return Majority.THEIRS;
        }
        return unheard(agreeing, present) == 0 ? Majority.NOBODY : Majority.UNDECIDED;
    }
}
