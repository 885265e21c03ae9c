package dev.lightcone.samples.raid;

import dev.lightcone.Match;
import dev.lightcone.SeatStatus;
import dev.lightcone.Setup;
import dev.lightcone.actor.Actor;
import dev.lightcone.samples.Wording;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * What one frame shows, whether of a match or of a replay.
 *
 * @param raid the game to draw
 * @param confirmed the game whose gold counts
 * @param seat whose side is watched
 * @param figures the actors that are on the field, from the back to the front
 * @param armies one for each seat
 */
record Scene(
        Raid raid,
        Raid confirmed,
        int seat,
        double moment,
        List<Figure> figures,
        List<Army> armies,
        List<Squad> squads) {
    /** @param isInLockstep whether it shares the watched seat's island; for that seat, whether any other does */
    record Army(int seat, String name, boolean isInLockstep) {}

    static Scene of(Match<Raid> match) {
        Raid raid = match.predicted();
        double[] pose = new double[2];
        List<Figure> figures = figures(raid, actor -> {
            match.pose(actor.number(), pose);
            return new Figure(actor, Camera.pixels(pose[0]), Camera.pixels(pose[1]), match.renderTime(actor.number()));
        });
        boolean isFree = Wording.islandMates(match).isEmpty();
        List<Army> armies = new ArrayList<>();
        for (int seat = 0; seat < match.setup().seats(); seat++) {
            SeatStatus status = match.status(seat);
            String name = seat == match.seat()
                    ? "you"
                    : Wording.name(seat, status.profile().name());
            armies.add(new Army(seat, name, !isFree && status.isInLockstep()));
        }
        return new Scene(
                raid,
                match.game(),
                match.viewpoint(),
                match.renderTime(match.viewpoint()),
                figures,
                armies,
                Squad.all(raid));
    }

    /** A replay steps the whole world at once, so it has no lockstep to show. */
    static Scene of(Setup setup, Raid raid, long tick, int followedSeat) {
        List<Figure> figures = figures(raid, actor -> Figure.standing(actor, (double) tick));
        List<Army> armies = IntStream.range(0, setup.seats())
                .mapToObj(seat ->
                        new Army(seat, Wording.name(seat, setup.profile(seat).name()), false))
                .toList();
        return new Scene(raid, raid, followedSeat, (double) tick, figures, armies, Squad.all(raid));
    }

    boolean hasPlayer(int side) {
        return raid.seat(side).hasPlayer;
    }

    /** Returns the watched hero, also while it is away. */
    Figure hero() {
        Hero hero = raid.seat(seat);
        return figures.stream()
                .filter(figure -> figure.actor().number() == seat)
                .findAny()
                .orElseGet(() -> Figure.standing(hero, moment));
    }

    private static List<Figure> figures(Raid raid, Function<Actor, Figure> placer) {
        return raid.all(Actor.class).stream()
                .filter(actor -> actor.commander() == Raid.NOBODY || raid.seat(actor.commander()).hasPlayer)
                .map(placer)
                .filter(figure -> !figure.isAway())
                .sorted(Comparator.comparingDouble(Figure::y))
                .toList();
    }
}
