package dev.lightcone.actor;

import dev.lightcone.Setup;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.internal.state.Parts;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.Population;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Objects;
import org.agrona.collections.IntArrayList;
import org.jspecify.annotations.Nullable;

/** Steps an island's actors, and holds what they do to the rules of spawning and ending. */
final class Engine {
    private enum Phase {
        CREATING,
        RESTING,
        ISLAND,
        GLOBAL
    }

    final Census census;
    final Pool[] worldPools;
    final IntArrayList children = new IntArrayList();
    final IntArrayList parents = new IntArrayList();

    private final int seats;
    private final int horizonTicks;
    private final Numbering numbering;
    private final Commands commands;
    private final Neighbours neighbours;
    private final ByteBuffer message = ByteBuffer.allocate(Long.BYTES);
    private final Sphere destination = new Sphere();
    private Phase phase = Phase.CREATING;
    private @Nullable Turn turn;
    private long tick;

    Engine(Setup setup, Kind<?> seatKind, List<Kind<?>> worldKinds, Parts.Survey survey) {
        seats = setup.seats();
        horizonTicks = setup.rules().horizonTicks();
        numbering = new Numbering(this, seats, seatKind, worldKinds, survey);
        worldPools = numbering.worldPools;
        census = new Census(numbering.actors);
        commands = new Commands(this, census);
        neighbours = new Neighbours(census);
        for (int seat = 0; seat < seats; seat++) {
            census.set(seat, Census.LIVING).commander = seat;
        }
    }

    /** Called once the game's constructor has returned. */
    void rest() {
        phase = Phase.RESTING;
        turn = null;
    }

    void step(Turn island) {
        begin(Phase.ISLAND, island.tick());
        turn = island;
        try {
            neighbours.forget();
            for (int i = 0; i < island.size(); i++) {
                prepare(census.actor(island.actor(i)), island.arrival(island.actor(i)));
            }
            for (int i = 0; i < island.size() && island.actor(i) < seats; i++) {
                commands.deliver(island, island.actor(i));
            }
            for (int i = 0; i < island.size(); i++) {
                if (census.isLiving(island.actor(i))) {
                    run(census.actor(island.actor(i)), null);
                }
            }
            for (int i = 0; i < island.size(); i++) {
                finish(census.actor(island.actor(i)));
            }
            for (int birth = 0; birth < children.size(); birth++) {
                finish(census.actor(children.getInt(birth)));
            }
        } finally {
            rest();
        }
    }

    /** Hands an actor a command, or else lets it step, and blames it for what that throws. */
    void run(Actor actor, @Nullable ByteBuffer command) {
        neighbours.recall();
        try {
            if (command == null) {
                actor.step(turn());
            } else {
                actor.onCommand(turn(), command);
            }
        } catch (Throwable e) {
            String method = actor.getClass().getSimpleName() + (command == null ? ".step" : ".onCommand");
            throw new GameFault(tick, actor.number(), method, e);
        }
    }

    void stepGlobal(ActorGame<?> game, WorldTurn world) {
        begin(Phase.GLOBAL, world.tick());
        try {
            game.stepGlobal(world);
            for (int birth = 0; birth < children.size(); birth++) {
                census.actor(children.getInt(birth)).parts.requireInPlace();
            }
        } finally {
            rest();
        }
    }

    Turn turn() {
        requireTurn();
        return Objects.requireNonNull(turn);
    }

    void requireTurn() {
        if (turn == null) {
            throw new IllegalStateException("only an actor's step can do that");
        }
    }

    /** The parent is null for the world. */
    @Nullable
    Actor spawn(Pool pool, @Nullable Actor parent, int commander) {
        if (phase != Phase.CREATING && parent != null) {
            requireMember(parent);
        } else if (phase != Phase.CREATING && phase != Phase.GLOBAL) {
            throw new IllegalStateException(
                    "the game spawns in its constructor or in stepGlobal; in a step, an actor does");
        }
        int number = pool.take(census, tick);
        if (number == Population.NOBODY) {
            return null;
        }
        Actor child = census.set(number, Census.LIVING);
        child.write(numbering.firstState(pool.kind));
        child.commander = commander;
        if (phase == Phase.GLOBAL) {
            child.arrivalTick = tick + horizonTicks;
        } else if (parent != null) {
            Sphere origin = phase == Phase.CREATING ? parent.start.set(parent.x, parent.y, parent.z, 0) : parent.start;
            child.start.set(origin.x(), origin.y(), origin.z(), origin.radius());
            child.x = origin.x();
            child.y = origin.y();
            child.z = origin.z();
            child.fuel = Math.min(parent.fuel, child.fuel);
        }
        children.addInt(number);
        parents.addInt(parent == null ? Population.NOBODY : parent.number());
        return child;
    }

    void end(Actor actor) {
        if (actor.number() < seats) {
            throw new IllegalStateException(
                    actor + " is a seat's own, and lives for the whole match; mark it as dead, or relocate it");
        }
        int birth = phase == Phase.ISLAND && !turn().contains(actor.number()) ? children.indexOf(actor.number()) : -1;
        if (birth >= 0) {
            children.removeAt(birth);
            parents.removeAt(birth);
        } else if (actor.isLiving()) {
            requireMember(actor);
        } else {
            return;
        }
        census.set(actor.number(), tick + horizonTicks);
    }

    <A extends Actor> List<A> near(Actor self, Class<A> type, int distance) {
        requireMember(self);
        if (distance > self.start.radius()) {
            throw new IllegalArgumentException(
                    self + " looks " + distance + " far, beyond its radius of " + self.start.radius());
        }
        return neighbours.of(turn(), self, type, distance);
    }

    <A extends Actor> @Nullable A find(Class<A> type, int number) {
        if (phase == Phase.GLOBAL) {
            requireNoStep();
        }
        boolean isInSight = phase == Phase.ISLAND ? turn().contains(number) : number >= 0 && number < census.numbers();
        Actor actor = isInSight && census.isLiving(number) ? census.actor(number) : null;
        return type.isInstance(actor) ? type.cast(actor) : null;
    }

    void relocate(Actor actor, int x, int y) {
        turn().relocate(actor.number(), destination.set(x, y, actor.z, actor.radius));
    }

    void announce(Actor actor, long word) {
        turn().announce(actor.number(), message.putLong(0, word));
    }

    void requireNoStep() {
        if (phase == Phase.ISLAND || phase == Phase.GLOBAL) {
            throw new IllegalStateException(
                    "a step can't see all actors, nor stepGlobal any, since they stand at different ticks; use near, find or announce");
        }
    }

    private void begin(Phase next, long ofTick) {
        phase = next;
        tick = ofTick;
        children.clear();
        parents.clear();
    }

    private void requireMember(Actor actor) {
        if (!turn().contains(actor.number())) {
            throw new IllegalStateException(
                    actor + " isn't in this step's island; one that has just been spawned will be in the next");
        }
    }

    private static void prepare(Actor actor, @Nullable Sphere arrival) {
        if (arrival != null) {
            actor.x = arrival.x();
            actor.y = arrival.y();
            actor.z = arrival.z();
            actor.radius = arrival.radius();
            actor.fuel = actor.speed.maxFuel();
        }
        actor.arrivalTick = 0;
        actor.start.set(actor.x, actor.y, actor.z, actor.radius);
    }

    private void finish(Actor actor) {
        try {
            actor.parts.requireInPlace();
        } catch (IllegalStateException e) {
            throw new GameFault(tick, actor.number(), String.valueOf(e.getMessage()));
        }
        if (actor.speed.maxFuel() > 0) {
            actor.fuel = actor.speed.fuelAfter(actor.fuel, actor.moved());
        }
    }
}
