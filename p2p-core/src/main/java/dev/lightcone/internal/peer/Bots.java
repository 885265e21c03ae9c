package dev.lightcone.internal.peer;

import dev.lightcone.Bot;
import dev.lightcone.Game;
import dev.lightcone.Match;
import dev.lightcone.MatchEvent;
import dev.lightcone.MatchListener;
import dev.lightcone.Outcome;
import dev.lightcone.internal.event.Events;
import java.util.ArrayList;
import java.util.List;

/**
 * The further peers that one peer runs for bots.
 *
 * @param <G> the game
 */
final class Bots<G extends Game> {
    private static final class Seat<G extends Game> {
        final Bot<G> bot;
        Match<G> match;

        Seat(Bot<G> bot, Match<G> match) {
            this.bot = bot;
            this.match = match;
        }
    }

    private final List<Seat<G>> seats = new ArrayList<>();

    int count() {
        return seats.size();
    }

    void add(Bot<G> bot, Match<G> match) {
        seats.add(new Seat<>(bot, match));
    }

    /** A bot that finishes goes on to the rematch, if there may be one. */
    int poll(Events events) {
        int work = 0;
        for (int i = seats.size() - 1; i >= 0; i--) {
            Seat<G> seat = seats.get(i);
            if (seat.match.isPlaying()) {
                seat.bot.play(seat.match);
            }
            work += seat.match.poll(MatchListener.NONE);
            if (!seat.match.isOpen()) {
                Outcome outcome = seat.match.outcome().orElseThrow();
                if (outcome.kind() != Outcome.Kind.FINISHED) {
                    events.add(
                            MatchEvent.Type.WARNING,
                            seat.match.seat(),
                            outcome.ticks(),
                            "a bot is out: " + outcome.message());
                }
                seat.match.rematch().ifPresentOrElse(next -> seat.match = next, () -> seats.remove(seat));
            }
        }
        return work;
    }

    /** Returns whether there were any. */
    boolean close() {
        boolean hadAny = !seats.isEmpty();
        seats.forEach(seat -> seat.match.close());
        seats.clear();
        return hadAny;
    }
}
