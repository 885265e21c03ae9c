package dev.lightcone.benchmarks.games;

import dev.lightcone.Setup;
import dev.lightcone.Turn;
import dev.lightcone.actor.Actor;
import dev.lightcone.actor.ActorGame;
import dev.lightcone.actor.Kind;
import dev.lightcone.math.RandomStream;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * Squads that march from one random waypoint to the next, among wanderers. Each unit fires a rocket every two seconds.
 * As in {@link Waypoints}, input goes into the state but doesn't steer.
 */
public final class Armies extends ActorGame<Armies.Unit> {
    private static final int RADIUS = 600;
    /** At 60 Hz, 600 radii take 60 s. */
    private static final int SPEED = 100;

    private static final int FLIGHT = 4 * SPEED;
    private static final int FLIGHT_TICKS = 10;
    private static final int TICKS_PER_ROCKET = 120;
    private static final Kind<Rocket> ROCKETS = Kind.of(2, Rocket::new).withBurst(FLIGHT, FLIGHT * FLIGHT_TICKS);

    /**
     * Who is on the map.
     *
     * @param units how many each seat commands, its own actor included; at least 2
     * @param squadSize how many of those share their waypoints
     * @param wanderers how many more units nobody commands
     * @param unusedNumbers the size of a pool that nothing is spawned from
     */
    public record Muster(int units, int squadSize, int wanderers, int unusedNumbers) {}

    /** The yards are by seat, and then the wanderers'. */
    public Armies(Setup setup, Muster muster, IntFunction<Yard> yards) {
        super(
                setup,
                armed(1).withChildren(ROCKETS, armed(muster.units - 1)),
                armed(Math.max(1, muster.wanderers)),
                Kind.of(Math.max(1, muster.unusedNumbers), Rocket::new));
        RandomStream random = new RandomStream(Tally.fold(0, setup.settings()));
        for (int seat = 0; seat < setup.seats(); seat++) {
            long route = 0;
            for (int i = 0; i < muster.units; i++) {
                route = i % muster.squadSize == 0 ? random.nextLong() : route;
                Unit unit =
                        i == 0 ? seat(seat) : Objects.requireNonNull(seat(seat).recruit(Unit.class));
                unit.muster(yards.apply(seat), route, i % muster.squadSize);
            }
        }
        for (int i = 0; i < muster.wanderers; i++) {
            Objects.requireNonNull(spawn(Unit.class)).muster(yards.apply(setup.seats()), random.nextLong(), 0);
        }
    }

    private static Kind<Unit> armed(int poolSize) {
        return Kind.of(poolSize, Unit::new)
                .withSpeed(SPEED)
                .withBurst(FLIGHT, FLIGHT * FLIGHT_TICKS)
                .withChildren(ROCKETS);
    }

    /** Keeps its place in a squad's grid by walking the same route at an offset. */
    public static final class Unit extends Actor {
        private static final int FILES = 4;

        private final RandomStream route = new RandomStream(0);
        private int left;
        private int top;
        private int side;
        private int waypointX;
        private int waypointY;
        private long inputs;

        @Override
        protected void step(Turn turn) {
            inputs = Tally.fold(inputs, input());
            if ((turn.tick() + number()) % TICKS_PER_ROCKET == 0) {
                spawn(Rocket.class);
            }
            if (moveTowards(waypointX, waypointY, SPEED)) {
                chooseWaypoint();
            }
        }

        private void muster(Yard yard, long seed, int place) {
            left = yard.left() * RADIUS + place % FILES * RADIUS / 2;
            top = yard.top() * RADIUS + place / FILES * RADIUS / 2;
            side = yard.side() * RADIUS;
            route.reset(seed);
            chooseWaypoint();
            x = waypointX;
            y = waypointY;
            radius = RADIUS;
        }

        private void chooseWaypoint() {
            waypointX = left + route.nextInt(side);
            waypointY = top + route.nextInt(side);
        }
    }

    private static final class Rocket extends Actor {
        private int age;

        @Override
        protected void step(Turn turn) {
            moveTowards(x + FLIGHT, y, FLIGHT);
            if (++age == FLIGHT_TICKS) {
                end();
            }
        }
    }
}
