package dev.lightcone.internal.roster;

import dev.lightcone.Profile;
import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.Reason;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A run of ticks in which a seat's presence stays the same, and all such runs before it. */
public final class Spell {
    static final Spell FREE = new Spell(Turn.Presence.FREE, 0, Reason.NULL_VAL, 0, null, null, null);

    private final Turn.Presence presence;
    private final long firstTick;
    private final Reason reason;
    private final int verdict;
    private final @Nullable Stint stint;
    private final @Nullable Profile profile;
    private final @Nullable Spell previous;

    private Spell(
            Turn.Presence presence,
            long firstTick,
            Reason reason,
            int verdict,
            @Nullable Stint stint,
            @Nullable Profile profile,
            @Nullable Spell previous) {
        this.profile = profile;
        this.presence = presence;
        this.firstTick = firstTick;
        this.reason = reason;
        this.verdict = verdict;
        this.stint = stint;
        this.previous = previous;
    }

    public Turn.Presence presence() {
        return presence;
    }

    public long firstTick() {
        return firstTick;
    }

    /** Returns why the seat was removed, if it was. */
    public Reason reason() {
        return reason;
    }

    /** Returns the number of the verdict that began this spell. */
    public int verdict() {
        return verdict;
    }

    /** Returns the stint, if the seat is present. */
    public @Nullable Stint stint() {
        return stint;
    }

    /** Returns the profile of the player who last acted for the seat, if any has. */
    public @Nullable Profile profile() {
        return profile;
    }

    /** Returns this spell or the earlier one that holds the tick. */
    public Spell at(long tick) {
        Spell spell = this;
        while (spell.firstTick > tick && spell.previous != null) {
            spell = spell.previous;
        }
        return spell;
    }

    /** Returns the first spell of an owner who has missed the start of a resumed match. */
    static Spell missing(Profile profile) {
        return new Spell(Turn.Presence.ABSENT, 0, Reason.LEFT, 0, null, profile, null);
    }

    /** Returns this spell if the state is its own. */
    Spell then(SeatState state, long tick, @Nullable Stint next) {
        boolean isSame = presence == state.presence()
                && reason == state.reason()
                && Objects.equals(profile, state.playedProfile());
        return isSame
                ? this
                : new Spell(state.presence(), tick, state.reason(), verdict, next, state.playedProfile(), this);
    }

    Spell then(Stint next, Profile player, int byVerdict) {
        return new Spell(Turn.Presence.PRESENT, next.firstTick(), Reason.NULL_VAL, byVerdict, next, player, this);
    }

    Spell then(Turn.Presence absence, Verdict.Removal removal, int byVerdict) {
        return new Spell(absence, removal.tick(), removal.reason(), byVerdict, null, profile, this);
    }
}
