package dev.lightcone.dishonest;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.log.SeatLog;
import dev.lightcone.internal.roster.Reasons;
import dev.lightcone.internal.roster.Roster;
import dev.lightcone.internal.roster.Verdict;
import dev.lightcone.internal.simulation.Dice;
import dev.lightcone.internal.wire.Hash;
import dev.lightcone.internal.wire.Seats;
import java.util.List;
import java.util.stream.Stream;

/** The numbers and verdicts that an {@link Insider} makes up. All are well-formed, so that they get past the codecs. */
final class Inventions {
    static final long FAR_TICK = 1L << 40;
    static final int HIGHEST_ROUND = Integer.MAX_VALUE / 2 - 1;

    private static final List<Reason> REASONS = Stream.of(Reason.values())
            .filter(reason -> !Reasons.text(reason).isEmpty() && !Reasons.isRefereesOnly(reason))
            .toList();

    private Inventions() {}

    static int round(Dice dice) {
        return dice.oneOf(0, 0, 0, 1, 1, 2, dice.between(3, 20), HIGHEST_ROUND - 1, Integer.MAX_VALUE, -1);
    }

    /** Returns a number near this one, or an extreme. */
    static long around(Dice dice, long number) {
        return dice.oneOf(List.of(
                number,
                number + dice.below(30),
                number + dice.below(600),
                number - dice.below(200),
                0L,
                -1L,
                FAR_TICK,
                Long.MAX_VALUE,
                Long.MIN_VALUE));
    }

    /** Returns the tag of a verdict that the others may hold, or of none. */
    static int tag(Insider me) {
        return me.dice.chance(0.3) ? (int) me.dice.bits() : ancestor(me).hash().tag();
    }

    static Roster ancestor(Insider me) {
        return me.history().rosterAt(me.dice.between(0, me.history().length()));
    }

    /** Returns a proposal that removes others, admits the absent unasked, or changes nothing. */
    static Verdict proposal(Insider me, Roster parent) {
        List<Verdict.Removal> removals = me.dice.chance(0.6) ? removals(me, parent) : List.of();
        List<Verdict.Admission> admissions = Seats.list(parent.absent()).stream()
                .filter(seat -> me.dice.chance(0.5))
                .map(seat -> new Verdict.Admission(
                        seat, verdictTick(me, parent.spell(seat).firstTick() + 1), me.dice.bits(), true))
                .toList();
        return Verdict.proposal(parent, removals, admissions, List.of());
    }

    /** Removes all the others or some, at a true cut, an earlier one or one that is made up. */
    static List<Verdict.Removal> removals(Insider me, Roster parent) {
        double share = me.dice.oneOf(30, 60, 100) / 100.0;
        Reason reason = me.dice.oneOf(REASONS);
        return Seats.list(parent.present() & ~Seats.of(me.seat())).stream()
                .filter(seat -> me.dice.chance(share))
                .map(seat -> removal(me, parent, seat, reason))
                .toList();
    }

    /** Cuts the seat's log where the insider's copy ends, or so many bytes before. */
    static Verdict.Removal cut(SeatLog log, Reason reason, long backBytes) {
        long position = Math.max(log.start(), log.soundEnd() - backBytes);
        while (position < log.soundEnd() && (log.revealedAt(position) < 0 || log.hashAt(position) == null)) {
            position++;
        }
        return new Verdict.Removal(
                log.stint().seat(), reason, false, log.revealedAt(position), position, log.hashAt(position));
    }

    private static Verdict.Removal removal(Insider me, Roster parent, int seat, Reason reason) {
        SeatLog log =
                me.logs().isBriefed() ? me.logs().log(seat, parent.stint(seat).tag()) : null;
        if (log != null && me.dice.chance(0.7)) {
            return cut(log, reason, me.dice.oneOf(0, 0, 200, 5000));
        }
        long position = Math.max(0, around(me.dice, log == null ? 0 : log.end()));
        return new Verdict.Removal(
                seat,
                reason,
                me.dice.chance(0.5),
                verdictTick(me, parent.spell(seat).firstTick()),
                position,
                Hash.ZERO);
    }

    private static long verdictTick(Insider me, long earliest) {
        return Math.max(earliest, Math.min(around(me.dice, me.tick()), FAR_TICK));
    }
}
