package dev.lightcone.internal.prediction;

import dev.lightcone.Game;
import dev.lightcone.Profile;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.internal.world.OwnActions;
import java.util.Arrays;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The actions that the predicted instance steps over: those that are known, this peer's own bound ones, and guesses.
 * Each guess is kept until the real action shows whether it was right.
 */
final class Guesses implements Actions {
    private final Actions known;
    private final OwnActions own;
    private final SeatGuesses[] seats;
    private long guessing;

    Guesses(Rules rules, Actions known, OwnActions own) {
        this.known = known;
        this.own = own;
        seats = new SeatGuesses[rules.seats()];
        Arrays.setAll(seats, seat -> new SeatGuesses(seat, known, rules.horizonTicks() + rules.prediction()));
    }

    /** Forgets all guesses, for a fresh copy. Each seat may be guessed as far as before, so that none steps back. */
    void restart(Game game) {
        guessing = 0;
        for (SeatGuesses seat : seats) {
            seat.restart(game);
        }
    }

    /** Lets no seat be guessed. */
    void forbid() {
        for (SeatGuesses seat : seats) {
            seat.forbid();
        }
    }

    /** Returns whether any seat has been stepped beyond its known actions. */
    boolean isAhead() {
        for (long s = guessing; s != 0; s &= s - 1) {
            if (seats[Seats.first(s)].isAhead()) {
                return true;
            }
        }
        return false;
    }

    /** Lets these seats be guessed up to a tick. */
    void allow(long allowedSeats, long tick) {
        for (long s = allowedSeats; s != 0; s &= s - 1) {
            seats[Seats.first(s)].allow(tick);
        }
    }

    /** Holds the guesses against the actions that have come since, and returns whether all of those were right. */
    boolean verify() {
        for (long s = guessing; s != 0; s &= s - 1) {
            SeatGuesses seat = seats[Seats.first(s)];
            if (!seat.verify()) {
                return false;
            }
            guessing &= seat.isOpen() ? -1 : ~Long.lowestOneBit(s);
        }
        return true;
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return seats[seat].isAllowed(tick) || known.isKnown(seat, tick) || own.isSecret(seat, tick);
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        if (known.isKnown(seat, tick)) {
            return known.read(seat, tick, view);
        }
        if (own.isSecret(seat, tick)) {
            own.readSecret(tick, view);
            return true;
        }
        guessing |= Seats.of(seat);
        return seats[seat].guess(tick, view);
    }

    @Override
    public Turn.Presence absence(int seat, long tick) {
        return known.absence(seat, tick);
    }

    @Override
    public @Nullable Profile profile(int seat, long tick) {
        return known.profile(seat, tick);
    }
}
