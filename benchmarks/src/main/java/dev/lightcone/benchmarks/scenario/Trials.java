package dev.lightcone.benchmarks.scenario;

import dev.lightcone.Game;
import dev.lightcone.GameFactory;
import dev.lightcone.Protection;
import dev.lightcone.Rules;
import dev.lightcone.Turn;
import dev.lightcone.benchmarks.games.Armies;
import dev.lightcone.benchmarks.games.Mirror;
import dev.lightcone.benchmarks.games.Tally;
import dev.lightcone.benchmarks.games.Waypoints;
import dev.lightcone.benchmarks.games.Yard;
import dev.lightcone.math.RandomStream;
import dev.lightcone.testing.LinkConditions;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.time.Duration;

/** The matches that the scenario run plays. */
final class Trials {
    static final Duration EVERY_TICK = Duration.ofSeconds(1).dividedBy(Trial.TICK_RATE);
    private static final Duration EVERY_MILLISECOND = Duration.ofMillis(1);
    private static final Duration EVERY_5_MILLISECONDS = Duration.ofMillis(5);
    private static final int WORLD_RADII = 300;

    /** Whether the library is told of the game's spheres. */
    enum Lockstep {
        ASYNCHRONOUS,
        PLAIN;

        GameFactory<Game> of(GameFactory<Waypoints> factory) {
            return this == PLAIN ? setup -> new WithoutSpheres(factory.create(setup)) : factory::create;
        }
    }

    private Trials() {}

    /** Two seats as other libraries play them: open, with five ticks of delay at 100 ms, polled once a tick. */
    static Trial openDuel(int lossPercent, Duration length) {
        Rules rules = Trial.rules(2, length).withProtection(Protection.OPEN).withInputDelay(5);
        return new Trial(rules, setup -> new Tally(), EVERY_TICK, (seat, other) -> link(100, lossPercent));
    }

    /** Two seats in lockstep with commitments and the adaptive delay, polled every millisecond. */
    static Trial sealedDuel(int roundTripMs, int lossPercent, Duration length) {
        return new Trial(
                Trial.rules(2, length),
                setup -> new Tally(),
                EVERY_MILLISECOND,
                (seat, other) -> link(roundTripMs, lossPercent));
    }

    /** Seats in lockstep with the adaptive delay, half a millisecond to a whole one of round trip apart. */
    static Trial lan(int seats, Protection protection, Duration pollInterval) {
        LinkConditions link =
                LinkConditions.roundTrip(Duration.ofNanos(500_000)).withJitter(Duration.ofNanos(250_000));
        Rules rules = Trial.rules(seats, Duration.ofMinutes(1)).withProtection(protection);
        return new Trial(rules, setup -> new Tally(), pollInterval, (seat, other) -> link);
    }

    /** Seats 0 and 1 stay together, 20 ms apart. Seat 2 plays at the other end of the world, 300 ms from both. */
    static Trial farThird(Lockstep lockstep, Duration length) {
        GameFactory<Waypoints> game =
                setup -> new Waypoints(setup, 3, seat -> new Yard(seat == 2 ? WORLD_RADII : 0, 0, 1));
        return new Trial(
                Trial.rules(3, length),
                lockstep.of(game),
                EVERY_MILLISECOND,
                (seat, other) -> link(other == 2 ? 300 : 20, 0));
    }

    /** Seats on random waypoints in a world 30 s across. Each pair has a round trip of 20 to 300 ms, and 1 % loss. */
    static Trial crowd(Lockstep lockstep, int seats, Duration length) {
        return new Trial(
                Trial.rules(seats, length),
                lockstep.of(Waypoints.in(Yard.ofSide(WORLD_RADII))),
                EVERY_5_MILLISECONDS,
                unequalLinks(seats));
    }

    /** Eight seats on the same links, with 50 units each, in squads of this size that roam a world 60 s across. */
    static Trial armies(Lockstep lockstep, int squadSize, Duration length) {
        Armies.Muster muster = new Armies.Muster(50, squadSize, 0, 0);
        GameFactory<Game> game = lockstep == Lockstep.PLAIN
                ? setup -> new Tally()
                : setup -> new Armies(setup, muster, seat -> Yard.ofSide(2 * WORLD_RADII));
        return new Trial(Trial.rules(8, length), game, EVERY_5_MILLISECONDS, unequalLinks(8));
    }

    /** Seats in lockstep, polled once a frame. The jitter is what each direction may add to its delay. */
    static Trial fight(Rules rules, int roundTripMs, int jitterMs, int lossPercent) {
        LinkConditions link = link(roundTripMs, lossPercent).withJitter(Duration.ofMillis(jitterMs));
        return new Trial(rules, setup -> new Mirror(setup.seats()), EVERY_TICK, (seat, other) -> link);
    }

    private static Trial.Links unequalLinks(int seats) {
        return (seat, other) -> link(20 + new RandomStream((long) seat * seats + other).nextInt(281), 1);
    }

    private static LinkConditions link(int roundTripMs, int lossPercent) {
        return LinkConditions.roundTrip(Duration.ofMillis(roundTripMs)).withLoss(lossPercent / 100.0);
    }

    private record WithoutSpheres(Game game) implements Game {
        @Override
        public void step(Turn turn) {
            game.step(turn);
        }

        @Override
        public void save(DataOutput out) throws IOException {
            game.save(out);
        }

        @Override
        public void load(DataInput in) throws IOException {
            game.load(in);
        }
    }
}
