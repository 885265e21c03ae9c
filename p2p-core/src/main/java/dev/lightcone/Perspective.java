package dev.lightcone;

import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;

/**
 * Numbers the seats as one player sees them: that player is 0, and the others follow in their order round the table.
 * For drawing only, since a step that used it would differ between peers. Immutable.
 */
public final class Perspective {
    private final int seats;
    private final int ownSeat;

    private Perspective(int seats, int ownSeat) {
        this.seats = Check.range("seats", seats, 2, Limits.SEATS);
        this.ownSeat = Check.range("seat", ownSeat, 0, seats - 1);
    }

    /**
     * Returns the local player's perspective, or that of a spectator's {@linkplain Match#viewpoint viewpoint}.
     *
     * @throws IllegalStateException until the match has its setup and this peer its seat
     */
    public static Perspective of(Match<?> match) {
        if (match.viewpoint() < 0) {
            throw new IllegalStateException("this peer has no seat yet");
        }
        return of(match.setup(), match.viewpoint());
    }

    /** Returns any seat's perspective, as for watching a replay. */
    public static Perspective of(Setup setup, int seat) {
        return new Perspective(setup.seats(), seat);
    }

    /** Returns the player who holds a seat: 0 for this perspective's own. */
    public int player(int seat) {
        return Math.floorMod(Check.range("seat", seat, 0, seats - 1) - ownSeat, seats);
    }

    /** Returns the seat that a player holds. */
    public int seat(int player) {
        return (Check.range("player", player, 0, seats - 1) + ownSeat) % seats;
    }
}
