package dev.lightcone.internal.referee;

import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Seats;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the seats have told the referee of the state at one tick. */
final class StatePoll {
    /** One answer. */
    record Vote(Hash hash, int length) {
        /** That of a seat whose game goes on at a tick at which another says that it has ended. */
        static final Vote PLAYS_ON = new Vote(Hash.ZERO, 0);
    }

    final long tick;
    /** Whether the question is if the game has ended there, and not what the checkpoint is. */
    final boolean isOfTheEnd;

    final long[] receipts;
    private final Map<Vote, Long> voters = new LinkedHashMap<>();
    long reported;
    long reportedNs;
    long majorityNs = Long.MAX_VALUE;

    @Nullable
    Vote announced;

    StatePoll(long tick, boolean isOfTheEnd, int seats) {
        this.tick = tick;
        this.isOfTheEnd = isOfTheEnd;
        receipts = new long[seats];
    }

    void add(int seat, Vote vote, long nowNs) {
        if (!Seats.has(reported, seat)) {
            voters.merge(vote, Seats.of(seat), (a, b) -> a | b);
            reported |= Seats.of(seat);
            reportedNs = nowNs;
        }
    }

    /** Forgets what these seats have answered, unless that was agreed on. */
    void withdraw(long seats) {
        long wrong = announced == null ? seats : seats & ~voters(announced);
        voters.replaceAll((vote, side) -> side & ~wrong);
        voters.values().removeIf(side -> side == 0);
        reported &= ~wrong;
        Seats.list(wrong).forEach(seat -> receipts[seat] = 0);
    }

    long voters(Vote vote) {
        return voters.getOrDefault(vote, 0L);
    }

    /** Returns the answer of most of these seats, if there is one. */
    @Nullable
    Vote majority(long counted) {
        return voters.keySet().stream()
                .filter(vote -> Seats.isMajority(voters(vote), counted))
                .findFirst()
                .orElse(null);
    }

    /** Returns those of the seats that answered as this one has. */
    long sideOf(int seat) {
        return voters.values().stream()
                .filter(side -> Seats.has(side, seat))
                .findFirst()
                .orElse(0L);
    }
}
