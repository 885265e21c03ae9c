package dev.lightcone.actor;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.state.Parts;
import dev.lightcone.internal.state.Words;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Gives every number its kind for the whole match: the seats' first, then each seat's pools and the world's, each pool
 * followed by those of its members. Replays depend on this order.
 */
final class Numbering {
    final Actor[] actors;
    final Pool[] worldPools;

    private final Engine engine;
    private final IdentityHashMap<Kind<?>, Words> firstStates = new IdentityHashMap<>();
    private final Parts.Survey survey;
    private final Words words = new Words();
    private int next;

    Numbering(Engine engine, int seats, Kind<?> seatKind, List<Kind<?>> worldKinds, Parts.Survey survey) {
        this.survey = survey;
        this.engine = engine;
        long numbers = seats * Kind.numbersBelow(seatKind.children) + Kind.numbersBelow(worldKinds);
        if (numbers > Limits.GAME_ACTORS) {
            throw new IllegalArgumentException(
                    "all pools together may have " + Limits.GAME_ACTORS + " numbers, and these have more");
        }
        actors = new Actor[seats + (int) numbers];
        next = seats;
        for (int seat = 0; seat < seats; seat++) {
            create(seat, seatKind);
        }
        worldPools = createPools(worldKinds);
    }

    /** Returns the state in which the kind's factory makes its actors. */
    Words firstState(Kind<?> kind) {
        return Objects.requireNonNull(firstStates.get(kind));
    }

    private Pool[] createPools(List<Kind<?>> kinds) {
        Pool[] pools = new Pool[kinds.size()];
        for (int i = 0; i < pools.length; i++) {
            Pool pool = new Pool(kinds.get(i), next);
            next += pool.kind.poolSize;
            IntStream.range(pool.first, next).forEachOrdered(number -> create(number, pool.kind));
            pools[i] = pool;
        }
        return pools;
    }

    private void create(int number, Kind<?> kind) {
        Actor actor = kind.factory.get();
        if (actor.getClass() != kind.type) {
            throw new IllegalArgumentException("the factory of " + kind.type.getSimpleName() + " has made a "
                    + actor.getClass().getSimpleName());
        }
        actors[number] = actor;
        actor.enrol(engine, number, kind.speed, createPools(kind.children));
        actor.fuel = kind.speed.maxFuel();
        actor.parts = survey.of(actor);
        Words first = firstStates.computeIfAbsent(kind, unused -> actor.read(new Words()));
        if (first.hash() != actor.read(words).hash()) {
            throw new IllegalArgumentException("the factory of " + kind.type.getSimpleName()
                    + " must return an equal actor on each call; set what differs after spawning it");
        }
    }
}
