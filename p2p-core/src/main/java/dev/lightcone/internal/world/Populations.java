package dev.lightcone.internal.world;

import dev.lightcone.SpatialGame;
import dev.lightcone.actor.ActorGame;
import dev.lightcone.internal.space.Speed;
import java.util.function.Function;

/** Finds a spatial game's {@link Population}, which the public API keeps to itself. */
public final class Populations {
    private static Function<ActorGame<?>, Population.Changing> access = game -> {
        throw new IllegalStateException("ActorGame hasn't been initialised");
    };

    /** A game that hands its calls on to another, whose actors are then its own. */
    public interface Wrapper {
        SpatialGame wrapped();
    }

    private Populations() {}

    /** Called by {@link ActorGame} as its class is initialised, and so before there is an instance. */
    public static void grant(Function<ActorGame<?>, Population.Changing> granted) {
        access = granted;
    }

    static Population of(SpatialGame game, int seats, int actors) {
        SpatialGame inner = game instanceof Wrapper wrapper ? wrapper.wrapped() : game;
        return inner instanceof ActorGame<?> changing ? access.apply(changing) : new Fixed(game, seats, actors);
    }

    /** Everyone lives for the whole match, at one speed. */
    private record Fixed(SpatialGame game, int seats, int actors) implements Population {
        @Override
        public int nextLiving(int from) {
            return from < actors ? from : NOBODY;
        }

        @Override
        public boolean isLiving(int actor) {
            return true;
        }

        @Override
        public long arrivalTick(int actor) {
            return 0;
        }

        @Override
        public Speed speed(int actor) {
            int maxSpeed = game.maxSpeed(actor);
            if (maxSpeed < 0) {
                throw new GameFault(0, actor, "its maxSpeed must be 0 or more, but is " + maxSpeed);
            }
            return Speed.steady(maxSpeed);
        }

        @Override
        public int fuel(int actor) {
            return 0;
        }

        @Override
        public int commander(int actor) {
            return actor < seats ? actor : NOBODY;
        }

        @Override
        public int births() {
            return 0;
        }

        @Override
        public int child(int birth) {
            throw new IndexOutOfBoundsException(birth);
        }

        @Override
        public int parent(int birth) {
            throw new IndexOutOfBoundsException(birth);
        }
    }
}
