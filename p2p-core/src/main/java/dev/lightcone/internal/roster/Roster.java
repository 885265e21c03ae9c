package dev.lightcone.internal.roster;

import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.MalformedException;
import dev.lightcone.internal.wire.Seats;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The seats after some verdict: who owns each, who is present when, and what counts against each. Immutable. */
public final class Roster {
    private static final Profile NAMELESS = Profile.named("");

    private final Lineup lineup;
    private final Rules rules;
    private final int number;
    private final Hash hash;
    private final Seat[] seats;
    private long present;
    private long evicted;
    private long free;
    private long locked;
    private Bans bans;
    private long missing;
    /** Whether one of the missing has lost its seat, and so can never come back. */
    private boolean isMissingForGood;
    /** Those that a seceder dropped unheard. That counts against them only if they own to having been away. */
    private long inDoubt;

    private record Seat(@Nullable PeerKey owner, Profile profile, Spell spell, Conduct conduct) {
        Seat with(Spell newSpell, Conduct newConduct) {
            return new Seat(owner, profile, newSpell, newConduct);
        }
    }

    /** Creates the roster with which a match starts. */
    public Roster(Lineup lineup, Hash matchId) {
        this.lineup = lineup;
        rules = lineup.setup().rules();
        number = 0;
        hash = matchId;
        seats = new Seat[rules.seats()];
        Arrays.fill(seats, new Seat(null, NAMELESS, Spell.FREE, Conduct.CLEAN));
        free = Seats.all(seats.length);
        for (Lineup.Owner owner : lineup.owners()) {
            int seat = owner.seat();
            Stint stint = new Stint(seat, owner.key(), lineup.firstTick(), matchId);
            Spell spell =
                    owner.isPresent() ? Spell.FREE.then(stint, owner.profile(), 0) : Spell.missing(owner.profile());
            seats[seat] = new Seat(owner.key(), owner.profile(), spell, Conduct.CLEAN);
            present |= owner.isPresent() ? Seats.of(seat) : 0;
            free &= ~Seats.of(seat);
        }
        locked = lineup.isLocked() ? free : 0;
        bans = lineup.bans();
    }

    private Roster(Roster parent, int number, Hash hash, Seat[] seats) {
        lineup = parent.lineup;
        rules = parent.rules;
        this.number = number;
        this.hash = hash;
        this.seats = seats;
        present = parent.present;
        evicted = parent.evicted;
        free = parent.free;
        locked = parent.locked;
        bans = parent.bans;
        missing = parent.missing;
        isMissingForGood = parent.isMissingForGood;
        inDoubt = parent.inDoubt;
    }

    private Roster(Roster parent, Verdict verdict) {
        this(parent, verdict.number(), verdict.hash(), verdict.changesNothing() ? parent.seats : parent.seats.clone());
        verdict.claims().forEach(this::claim);
        verdict.admissions().forEach(admission -> admit(admission, ~parent.free));
        verdict.removals().forEach(removal -> remove(removal, parent.present, verdict.isSecession()));
        verdict.releases().forEach(release -> release(release, ~parent.present & ~parent.free));
        MalformedException.unless(((present & parent.present) == 0) == verdict.isTakeover(), "whom a verdict keeps");
    }

    /** Returns the roster after the verdict, or throws {@link MalformedException} if that can't follow this one. */
    public Roster after(Verdict verdict) {
        MalformedException.unless(
                verdict.number() == number + 1
                        && verdict.parent().equals(hash)
                        && (!verdict.isSecession() || addsOnlyItsSigner(verdict)),
                "a verdict");
        return new Roster(this, verdict);
    }

    /** Returns the roster in which one seat has changed from a tick on, by the word of a referee or of a feed. */
    public Roster with(SeatState state, long tick) {
        int seat = state.seat();
        PeerKey owner = state.owner();
        boolean isPresent = state.presence() == Turn.Presence.PRESENT;
        MalformedException.unless(
                seat < seats.length && (owner != null || !(isPresent || state.isEvicted())), "a seat");
        Roster next = new Roster(this, number, hash, seats.clone());
        Stint stint = isPresent && owner != null ? new Stint(seat, owner, tick, hash) : null;
        next.seats[seat] = new Seat(owner, state.profile(), spell(seat).then(state, tick, stint), Conduct.CLEAN);
        next.present = Seats.with(present, seat, isPresent);
        next.evicted = Seats.with(evicted, seat, state.isEvicted());
        next.free = Seats.with(free, seat, owner == null);
        return next;
    }

    /** Returns the roster that bans this key too. */
    public Roster banning(PeerKey key) {
        Roster next = new Roster(this, number, hash, seats);
        next.bans = bans.with(key);
        return next;
    }

    /** Returns a seat as it is in a tick. Only its latest owner is kept, so an earlier one shows only while it acts. */
    public SeatState state(int seat, long tick) {
        Spell spell = spell(seat).at(tick);
        Stint stint = spell.stint();
        return stint != null
                ? new SeatState(
                        seat,
                        spell.presence(),
                        spell.reason(),
                        false,
                        stint.owner(),
                        Objects.requireNonNullElse(spell.profile(), NAMELESS),
                        spell.profile())
                : new SeatState(
                        seat,
                        spell.presence(),
                        spell.reason(),
                        Seats.has(evicted, seat) && spell == spell(seat),
                        owner(seat),
                        profile(seat),
                        spell.profile());
    }

    public SeatState state(int seat) {
        return state(seat, Long.MAX_VALUE);
    }

    public int seats() {
        return seats.length;
    }

    /** Returns how many verdicts have led here. */
    public int number() {
        return number;
    }

    /** Returns the hash of the last of them, or else the match id. */
    public Hash hash() {
        return hash;
    }

    public long present() {
        return present;
    }

    public long evicted() {
        return evicted;
    }

    /** Returns the seats that have no owner. */
    public long free() {
        return free;
    }

    /** Returns those of the free seats that a newcomer can take. */
    public long open() {
        return free & ~locked;
    }

    public Bans bans() {
        return bans;
    }

    /** Returns the seat of the lobby's host, or -1 if it has lost that. */
    public int host() {
        return seatOf(lineup.host());
    }

    /** Returns the tick at which the match started, or was resumed. */
    public long firstTick() {
        return lineup.firstTick();
    }

    /** A seat is absent for at least one tick, or the game would never see that a bound action was dropped. */
    public long earliestAdmission(int seat) {
        return Math.max(spell(seat).firstTick(), firstTick()) + 1;
    }

    /** Returns the seats that have an owner who could be admitted. */
    public long absent() {
        return Seats.all(seats.length) & ~(present | evicted | free);
    }

    /** Returns whether a secession has dropped a seat that may be playing on by itself, not having come back since. */
    public boolean isContested() {
        return missing != 0 || isMissingForGood;
    }

    /** Returns the present seats that reached the removal limit by what they owned to on their return. */
    public long overLimit() {
        long over = 0;
        for (long s = present; s != 0; s &= s - 1) {
            over |= conduct(Seats.first(s)).removals() >= rules.removalLimit() ? Long.lowestOneBit(s) : 0;
        }
        return over;
    }

    /** Returns the key's seat, or -1. */
    public int seatOf(PeerKey key) {
        return Arrays.asList(owners()).indexOf(key);
    }

    /** Returns each seat's owner, or null for a free seat. */
    public @Nullable PeerKey[] owners() {
        return Arrays.stream(seats).map(Seat::owner).toArray(PeerKey[]::new);
    }

    /** Returns null unless this is a seat, and it has an owner. */
    public @Nullable PeerKey owner(int seat) {
        return seat >= 0 && seat < seats.length ? seats[seat].owner : null;
    }

    /** Returns whether one player has the seat in both rosters, or nobody has it in either. */
    public boolean hasSameOwner(int seat, Roster other) {
        return Objects.equals(owner(seat), other.owner(seat));
    }

    public Profile profile(int seat) {
        return seats[seat].profile;
    }

    /** Returns the seat's latest spell. */
    public Spell spell(int seat) {
        return seats[seat].spell;
    }

    public Conduct conduct(int seat) {
        return seats[seat].conduct;
    }

    /** Returns a present seat's stint. */
    public Stint stint(int seat) {
        return Objects.requireNonNull(spell(seat).stint());
    }

    /** A seat that takes over has seen the others' actions up to their cuts, so it can't act in those ticks. */
    private static boolean addsOnlyItsSigner(Verdict secession) {
        return secession.claims().isEmpty()
                && secession.releases().isEmpty()
                && secession.admissions().size() <= 1
                && secession.admissions().stream()
                        .allMatch(own -> secession.removals().stream().allMatch(cut -> cut.tick() <= own.tick()));
    }

    private void claim(Verdict.Claim claim) {
        int seat = claim.seat();
        MalformedException.unless(isIn(open(), seat) && seatOf(claim.key()) < 0 && !bans.has(claim.key()), "a claim");
        seats[seat] = new Seat(claim.key(), claim.profile(), spell(seat), Conduct.CLEAN);
        free &= ~Seats.of(seat);
    }

    private void admit(Verdict.Admission admission, long owned) {
        int seat = admission.seat();
        MalformedException.unless(
                isIn(absent() & owned, seat) && admission.tick() >= earliestAdmission(seat), "an admission");
        boolean counts = admission.wasAway() && Seats.has(inDoubt, seat);
        Conduct conduct = counts ? conduct(seat).afterLateness(spell(seat).firstTick(), rules) : conduct(seat);
        Stint stint = new Stint(seat, Objects.requireNonNull(owner(seat)), admission.tick(), hash);
        seats[seat] = seats[seat].with(spell(seat).then(stint, profile(seat), number), conduct);
        present |= Seats.of(seat);
        missing &= ~Seats.of(seat);
        inDoubt &= ~Seats.of(seat);
    }

    private void remove(Verdict.Removal removal, long presentBefore, boolean isSecession) {
        int seat = removal.seat();
        Reason reason = removal.reason();
        MalformedException.unless(
                isIn(present & presentBefore, seat)
                        && removal.tick() >= spell(seat).firstTick(),
                "a removal");
        boolean isLate = Reasons.isLateness(reason);
        boolean isInDoubt = isLate && isSecession && removal.isUnheard();
        Conduct conduct = isLate && !isInDoubt ? conduct(seat).afterLateness(removal.tick(), rules) : conduct(seat);
        Turn.Presence absence = reason == Reason.LEFT ? Turn.Presence.LEFT : Turn.Presence.ABSENT;
        // Beyond a duel, one signature evicts no cheat. It waits for a quorum, which it needs in order to return.
        boolean isProven = Reasons.isCheat(reason) && (!isSecession || seats.length - Seats.count(free) == 2);
        if (isProven || conduct.removals() >= rules.removalLimit()) {
            absence = Turn.Presence.EVICTED;
            evicted |= Seats.of(seat);
        }
        seats[seat] = seats[seat].with(spell(seat).then(absence, removal, number), conduct);
        present &= ~Seats.of(seat);
        missing |= isSecession && reason != Reason.LEFT && reason != Reason.RETIRED ? Seats.of(seat) : 0;
        inDoubt |= isInDoubt ? Seats.of(seat) : 0;
    }

    /** The seat's spell goes on, so the game sees no change until a substitute acts. */
    private void release(Verdict.Release release, long absentBefore) {
        int seat = release.seat();
        MalformedException.unless(isIn(absentBefore & ~present & ~free, seat), "a release");
        if (release.bans() || Seats.has(evicted, seat)) {
            bans = bans.with(Objects.requireNonNull(owner(seat)));
        }
        seats[seat] = new Seat(null, NAMELESS, spell(seat), Conduct.CLEAN);
        isMissingForGood |= Seats.has(missing, seat);
        free |= Seats.of(seat);
        evicted &= ~Seats.of(seat);
        missing &= ~Seats.of(seat);
        inDoubt &= ~Seats.of(seat);
    }

    private boolean isIn(long set, int seat) {
        return seat < seats.length && Seats.has(set, seat);
    }
}
