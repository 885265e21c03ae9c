package dev.lightcone.internal.world;

import dev.lightcone.Setup;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.space.Flood;
import dev.lightcone.internal.space.Space;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** One copy of a spatial game, live, settled or predicted, with all that the library keeps for it. */
final class SpatialInstance {
    private static final int MAX_GAME_ACTORS = 65_536;

    private final SpatialGame game;
    private final Progress progress;
    private final Space space;
    private final Mail mail;
    private final SpatialTurn turn;
    private final GlobalTurn globalTurn;
    private final Sphere sphere = new Sphere();

    SpatialInstance(SpatialGame game, Setup setup, Actions actions) {
        this.game = game;
        int[] maxSpeeds = new int[setup.seats() + Check.range("gameActors", game.gameActors(), 0, MAX_GAME_ACTORS)];
        Arrays.setAll(maxSpeeds, this::readMaxSpeed);
        progress = new Progress(setup.rules());
        space = new Space(maxSpeeds, setup.rules().horizonTicks());
        mail = new Mail(setup.rules().horizonTicks());
        turn = new SpatialTurn(game, setup, actions, space, mail);
        globalTurn = new GlobalTurn(game, setup.seed(), mail, progress, turn.effects());
        placeActors();
    }

    Space space() {
        return space;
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
        for (int i = 0; i < island.size(); i++) {
            int actor = island.actor(i);
            if (!space.step(actor, readSphere(actor, tick))) {
                throw new GameFault(
                        tick,
                        actor,
                        "its sphere went from " + space.sphere(actor, new Sphere()) + " to " + sphere
                                + ", which outruns its maxSpeed of " + space.maxSpeed(actor)
                                + "; raise maxSpeed, or jump with Turn.relocate");
            }
        }
        return island;
    }

    void stepWorld() {
        globalTurn.play();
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
        progress.copyFrom(other.progress);
        space.copyFrom(other.space);
        mail.copyFrom(other.mail);
        turn.copyFrom(other.turn);
        globalTurn.restart();
    }

    void savePending(DataOutput out) throws IOException {
        progress.save(out);
        mail.save(out, progress.ticks());
        space.saveRelocations(out);
        turn.savePoses(out, progress.ticks());
    }

    void load(DataInput in) throws IOException {
        progress.load(in);
        mail.load(in, progress.ticks());
        space.loadRelocations(in, progress.ticks());
        turn.loadPoses(in, progress.ticks());
        game.load(in);
        placeActors();
    }

    private void placeActors() {
        for (int actor = 0; actor < space.actors(); actor++) {
            space.place(actor, readSphere(actor, progress.ticks()), progress.ticks());
        }
    }

    private int readMaxSpeed(int actor) {
        int maxSpeed = game.maxSpeed(actor);
        if (maxSpeed < 0) {
            throw new GameFault(0, actor, "its maxSpeed must be 0 or more, but is " + maxSpeed);
        }
        return maxSpeed;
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
