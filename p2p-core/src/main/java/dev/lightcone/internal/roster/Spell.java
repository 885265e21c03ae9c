package dev.lightcone.internal.roster;

import dev.lightcone.Turn;
import dev.lightcone.internal.codecs.wire.Reason;
import org.jspecify.annotations.Nullable;

/** A run of ticks in which a seat's presence stays the same, and all such runs before it. */
public final class Spell {
    static final Spell FREE = new Spell(Turn.Presence.FREE, 0, Reason.NULL_VAL, 0, null, null);

    private final Turn.Presence presence;
    private final long firstTick;
    private final Reason reason;
    private final int verdict;
    private final @Nullable Stint stint;
    private final @Nullable Spell previous;

    private Spell(
            Turn.Presence presence,
            long firstTick,
            Reason reason,
            int verdict,
            @Nullable Stint stint,
            @Nullable Spell previous) {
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

    /** Returns this spell or the earlier one that holds the tick. */
    public Spell at(long tick) {
        Spell spell = this;
        while (spell.firstTick > tick && spell.previous != null) {
            spell = spell.previous;
        }
        return spell;
    }

    Spell then(Stint next, int byVerdict) {
        return new Spell(Turn.Presence.PRESENT, next.firstTick(), Reason.NULL_VAL, byVerdict, next, this);
    }

    Spell then(Turn.Presence absence, Verdict.Removal removal, int byVerdict) {
        return new Spell(absence, removal.tick(), removal.reason(), byVerdict, null, this);
    }
}
