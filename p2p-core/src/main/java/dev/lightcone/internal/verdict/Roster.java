package dev.lightcone.internal.verdict;

import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Setup;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.log.Stint;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The seats after some verdict: who owns each, and who is present. Immutable. */
public final class Roster {
    private final Rules rules;
    private final @Nullable PeerKey[] keys;
    private final Profile[] profiles;
    private final @Nullable Stint[] stints;
    private final int[] removals;
    private final int[] removedBy;
    private long present;
    private long evicted;

    /** Returns the roster at tick 0, in which the players hold the lowest seats. */
    public Roster(Setup setup, List<PeerKey> players, Hash matchId) {
        rules = setup.rules();
        keys = Arrays.copyOf(players.toArray(new PeerKey[0]), rules.seats());
        profiles = new Profile[rules.seats()];
        Arrays.setAll(profiles, setup::profile);
        stints = new Stint[rules.seats()];
        for (int seat = 0; seat < players.size(); seat++) {
            stints[seat] = new Stint(seat, players.get(seat), 0, matchId);
        }
        removals = new int[rules.seats()];
        removedBy = new int[rules.seats()];
        present = Seats.all(players.size());
    }

    private Roster(Roster parent) {
        rules = parent.rules;
        keys = parent.keys.clone();
        profiles = parent.profiles.clone();
        stints = parent.stints.clone();
        removals = parent.removals.clone();
        removedBy = parent.removedBy.clone();
        present = parent.present;
        evicted = parent.evicted;
    }

    public long present() {
        return present;
    }

    public long evicted() {
        return evicted;
    }

    /** Returns the seats that have no owner. */
    public long free() {
        long free = 0;
        for (int seat = 0; seat < keys.length; seat++) {
            free |= keys[seat] == null ? Seats.of(seat) : 0;
        }
        return free;
    }

    /** Returns the key's seat, or -1. */
    public int seatOf(PeerKey key) {
        return Arrays.asList(keys).indexOf(key);
    }

    public @Nullable PeerKey[] keys() {
        return keys.clone();
    }

    public Profile profile(int seat) {
        return profiles[seat];
    }

    /** Returns each seat's stint, or null for a seat that isn't present. */
    public @Nullable Stint[] stints() {
        return stints.clone();
    }

    /** Returns a present seat's stint. */
    public Stint stint(int seat) {
        return Objects.requireNonNull(stints[seat]);
    }

    /** Returns the number of the verdict that last removed the seat, or 0. */
    int removedBy(int seat) {
        return removedBy[seat];
    }

    PeerKey owner(int seat) {
        return Objects.requireNonNull(keys[seat]);
    }

    /** Returns whether no other set of voters can pass a final verdict as well: any two such sets overlap. */
    boolean isFinal(long voters) {
        return Seats.isMajority(voters, present) || (isHalf(voters) && (voters & Long.lowestOneBit(present)) != 0);
    }

    /** Returns whether the voters are at least half of those present. */
    boolean isHalf(long voters) {
        return 2 * Seats.count(voters & present) >= Seats.count(present);
    }

    /** Returns whether these seats' acceptance decides the verdict. */
    boolean isDecidedBy(Verdict verdict, long acceptors) {
        return isFinal(verdict.voters())
                ? isFinal(acceptors & ~verdict.removed())
                : Seats.hasAll(acceptors, verdict.voters());
    }

    /** Returns the roster after the verdict, or throws {@link MalformedException} if it can't follow this one. */
    Roster after(Verdict verdict) {
        Roster next = new Roster(this);
        for (Verdict.Removal removal : verdict.removals()) {
            next.remove(removal, verdict, this);
        }
        long voters = verdict.voters();
        MalformedException.unless(voters != 0 && Seats.hasAll(next.present, voters), "a verdict's voters");
        for (Verdict.Admission admission : verdict.admissions()) {
            int seat = admission.seat();
            MalformedException.unless(
                    seat < keys.length && keys[seat] != null && !Seats.has(present | next.present | evicted, seat),
                    "an admission");
            next.present |= Seats.of(seat);
            next.stints[seat] = new Stint(seat, owner(seat), admission.tick(), verdict.hash());
        }
        for (Verdict.Claim claim : verdict.claims()) {
            int seat = claim.seat();
            MalformedException.unless(
                    seat < keys.length && next.keys[seat] == null && next.seatOf(claim.key()) < 0, "a claim");
            next.keys[seat] = claim.key();
            next.profiles[seat] = claim.profile();
        }
        return next;
    }

    private void remove(Verdict.Removal removal, Verdict verdict, Roster parent) {
        int seat = removal.seat();
        MalformedException.unless(
                seat < keys.length
                        && Seats.has(present, seat)
                        && removal.tick() >= stint(seat).firstTick(),
                "a removal");
        present &= ~Seats.of(seat);
        stints[seat] = null;
        removedBy[seat] = verdict.number();
        if (removal.reason() != Reason.LEFT) {
            removals[seat]++;
        }
        // A side that may yet lose a split evicts nobody for mere lateness.
        boolean evicts = Reasons.isCheat(removal.reason())
                ? parent.isHalf(verdict.voters())
                : removals[seat] >= rules.removalLimit() && parent.isFinal(verdict.voters());
        if (evicts) {
            evicted |= Seats.of(seat);
        }
    }
}
