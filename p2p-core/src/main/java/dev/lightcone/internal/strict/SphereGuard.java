package dev.lightcone.internal.strict;

import dev.lightcone.Game;
import dev.lightcone.Rewindable;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.WorldTurn;
import dev.lightcone.actor.ActorGame;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;

/** Wraps a spatial game to catch a step in the act of changing an actor outside its island. */
public class SphereGuard implements SpatialGame {
    /** Thrown through the step that did it. */
    public static final class Trespass extends RuntimeException {
        private static final long serialVersionUID = 1;

        Trespass(String message) {
            super(message);
        }
    }

    /** Each step reads every checksum. In larger games only the shuffled runs look, and name the victim instead. */
    private static final int MAX_ACTORS = 256;

    private final SpatialGame game;
    private final long[] checksums;

    private SphereGuard(SpatialGame game, int actors) {
        this.game = game;
        checksums = new long[actors];
        Arrays.setAll(checksums, game::checksum);
    }

    public static Game around(Game game, int seats) {
        // An ActorGame hands a step no actor from outside its island.
        if (!(game instanceof SpatialGame spatial)
                || game instanceof ActorGame
                || seats + spatial.gameActors() > MAX_ACTORS) {
            return game;
        }
        int actors = seats + spatial.gameActors();
        return game instanceof Rewindable poses ? new Posed(spatial, poses, actors) : new SphereGuard(spatial, actors);
    }

    @Override
    public void step(Turn turn) {
        game.step(turn);
        for (int actor = 0; actor < checksums.length; actor++) {
            if (turn.contains(actor)) {
                checksums[actor] = game.checksum(actor);
            } else if (checksums[actor] != game.checksum(actor)) {
                throw new Trespass("the step of its island changed actor " + actor + ", which is outside its spheres");
            }
        }
    }

    @Override
    public void stepWorld(WorldTurn turn) {
        game.stepWorld(turn);
        for (int actor = 0; actor < checksums.length; actor++) {
            if (checksums[actor] != game.checksum(actor)) {
                throw new Trespass("stepWorld changed actor " + actor + "; it can reach actors only by broadcast");
            }
        }
    }

    @Override
    public void save(DataOutput out) throws IOException {
        game.save(out);
    }

    @Override
    public void load(DataInput in) throws IOException {
        game.load(in);
        Arrays.setAll(checksums, game::checksum);
    }

    @Override
    public String dump() {
        return game.dump();
    }

    @Override
    public void sphere(int actor, Sphere out) {
        game.sphere(actor, out);
    }

    @Override
    public int maxSpeed(int actor) {
        return game.maxSpeed(actor);
    }

    @Override
    public long checksum(int actor) {
        return game.checksum(actor);
    }

    @Override
    public int gameActors() {
        return game.gameActors();
    }

    private static final class Posed extends SphereGuard implements Rewindable {
        private final Rewindable poses;

        Posed(SpatialGame game, Rewindable poses, int actors) {
            super(game, actors);
            this.poses = poses;
        }

        @Override
        public int poseLength() {
            return poses.poseLength();
        }

        @Override
        public void getPose(int actor, long[] out) {
            poses.getPose(actor, out);
        }

        @Override
        public void setPose(int actor, long[] pose) {
            poses.setPose(actor, pose);
        }
    }
}
