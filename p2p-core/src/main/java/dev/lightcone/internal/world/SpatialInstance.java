package dev.lightcone.internal.world;

import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.space.ActorSet;
import dev.lightcone.internal.space.Flood;
import dev.lightcone.internal.space.Space;
import dev.lightcone.internal.space.Speed;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** One copy of a spatial game, live, settled or predicted, with all that the library keeps for it. */
final class SpatialInstance {

    private final SpatialGame game;
    private final Population population;
    private final Progress progress;
    private final Space space;
    private final Mail mail;
    private final SpatialTurn turn;
    private final GlobalTurn globalTurn;
    private final Sphere sphere = new Sphere();

    SpatialInstance(SpatialGame game, Setup setup, Actions actions) {
        this.game = game;
        int actors = setup.seats() + Check.range("gameActors", game.gameActors(), 0, Limits.GAME_ACTORS);
        population = Populations.of(game, setup.seats(), actors);
        Speed[] speeds = new Speed[actors];
        Arrays.setAll(speeds, population::speed);
        progress = new Progress(setup.rules());
        space = new Space(speeds, setup.seats(), setup.rules().horizonTicks(), progress::ticks);
        mail = new Mail(setup.rules().horizonTicks());
        turn = new SpatialTurn(game, setup, actions, space, mail);
        globalTurn = new GlobalTurn(game, setup.seed(), mail, progress, turn.effects());
        placeActors();
    }

    Space space() {
        return space;
    }

    Population population() {
        return population;
    }

    Mail mail() {
        return mail;
    }

    Progress progress() {
        return progress;
    }

    GlobalTurn globalTurn() {
        return globalTurn;
    }

    IslandTurn turn() {
        return turn;
    }

    /** Steps the flood's members, which share a frontier, as one island. */
    Island step(Flood flood) {
        long tick = space.frontier(flood.member(0));
        Island island = turn.island();
        island.setTo(flood);
        turn.recallLoans();
        turn.play(tick);
        for (int birth = 0; birth < population.births(); birth++) {
            int child = population.child(birth);
            int parent = population.parent(birth);
            if (!space.spawn(
                    child, parent, readSphere(child, tick), population.fuel(child), population.commander(child))) {
                throw tooFast(
                        tick,
                        child,
                        "as a child of actor " + parent + ", ",
                        "keep it nearer and smaller in its first tick");
            }
            turn.onBirth(child);
        }
        for (int i = 0; i < island.size(); i++) {
            int actor = island.actor(i);
            if (!population.isLiving(actor)) {
                space.end(actor);
            } else if (!space.step(actor, readSphere(actor, tick), population.fuel(actor))) {
                String advice = population instanceof Population.Changing
                        ? "give its Kind more speed or fuel, or jump with Actor.relocate"
                        : "raise maxSpeed, or jump with Turn.relocate";
                throw tooFast(tick, actor, "", advice);
            }
        }
        return island;
    }

    /** Tells the observer of the island just stepped. */
    void report(World.Observer observer) {
        turn.report(observer);
        for (int birth = 0; birth < population.births(); birth++) {
            observer.onBirth(game, population.child(birth), turn.tick() + 1);
        }
    }

    void stepWorld() {
        globalTurn.play();
        for (int birth = 0; birth < population.births(); birth++) {
            place(population.child(birth));
        }
    }

    long checksum(int actor, long tick) {
        try {
            return game.checksum(actor);
        } catch (Throwable e) {
            throw new GameFault(tick, actor, "checksum", e);
        }
    }

    /** Takes over all but the game's own state. */
    void copyFrom(SpatialInstance other) {
        clear();
        progress.copyFrom(other.progress);
        mail.copyFrom(other.mail);
        globalTurn.restart();
        ActorSet living = other.space.living();
        for (int actor = living.next(0); actor != ActorSet.NONE; actor = living.next(actor + 1)) {
            adopt(actor, other);
        }
    }

    /** Forgets every actor, and what a failed step has left. */
    void clear() {
        space.clear();
        turn.restart();
    }

    /** Takes over all of one actor but its state in the game. */
    void adopt(int actor, SpatialInstance other) {
        space.adopt(actor, other.space);
        turn.adopt(actor, other.turn);
    }

    void savePending(DataOutput out) throws IOException {
        progress.save(out);
        mail.save(out, progress.ticks());
        space.saveRelocations(out);
        turn.savePoses(out, progress.ticks(), population instanceof Population.Changing ? space.living() : null);
    }

    void load(DataInput in) throws IOException {
        clear();
        progress.load(in);
        mail.load(in, progress.ticks());
        space.loadRelocations(in, progress.ticks());
        turn.loadPoses(in, progress.ticks(), population instanceof Population.Changing);
        game.load(in);
        placeActors();
        if (!space.areAllJumpsOwned()) {
            throw new IOException("a relocation is booked for an actor that doesn't live");
        }
    }

    private void placeActors() {
        for (int actor = 0; actor != Population.NOBODY; actor = population.nextLiving(actor + 1)) {
            place(actor);
        }
    }

    private void place(int actor) {
        long ticksAhead = Math.max(0, population.arrivalTick(actor) - progress.ticks());
        long frontier =
                progress.ticks() + Check.range("the ticks until a spawn", ticksAhead, 0, mail.horizonTicks() - 1);
        space.place(
                actor,
                readSphere(actor, progress.ticks()),
                population.fuel(actor),
                population.commander(actor),
                frontier);
        // Also after a load: a spawn records no poses until it arrives, and a checkpoint holds all but the next.
        if (population.arrivalTick(actor) > 0) {
            turn.onBirth(actor);
        }
    }

    private GameFault tooFast(long tick, int actor, String preface, String advice) {
        String whose =
                population instanceof Population.Changing actors ? "this " + actors.className(actor) + "'s" : "its";
        Speed speed = space.speed(actor);
        String fuel = speed.maxFuel() == 0 ? "" : ", of which it had " + space.fuel(actor);
        return new GameFault(
                tick,
                actor,
                preface + whose + " sphere went from " + space.sphere(actor, new Sphere()) + " to " + sphere
                        + ", which outruns its maxSpeed of " + speed + fuel + "; " + advice);
    }

    private Sphere readSphere(int actor, long tick) {
        try {
            game.sphere(actor, sphere.set(0, 0, 0, 0));
            return sphere;
        } catch (Throwable e) {
            throw new GameFault(tick, actor, "sphere", e);
        }
    }
}
