package dev.lightcone.internal.pose;

import dev.lightcone.Game;
import dev.lightcone.Posed;
import dev.lightcone.Rules;
import dev.lightcone.SpatialGame;
import dev.lightcone.Sphere;
import dev.lightcone.Turn;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.time.Timings;
import dev.lightcone.internal.world.GameFault;
import dev.lightcone.internal.world.Instance;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The recent poses of the actors that the game draws. One that it has never asked for costs nothing. */
public final class Poses {
    private static final int SPHERE_LENGTH = 3;

    private final int keptTicks;
    private final Sphere sphere = new Sphere();
    private long[] pose = {};
    private @Nullable Track[] tracks = new Track[0];

    public Poses(Rules rules) {
        keptTicks = Math.min(rules.horizonTicks(), Timings.POSE_SECONDS * rules.tickRate()) + rules.prediction() + 2;
    }

    /** Does as {@link dev.lightcone.Match#pose} for a game that stands still. */
    public static double[] present(Game game, int actor, double[] out) {
        long[] pose = new long[length(game)];
        read(game, actor, new Sphere(), pose);
        for (int i = 0; i < Math.min(pose.length, out.length); i++) {
            out[i] = (double) pose[i];
        }
        return out;
    }

    /** Called for a new world, whose past is another. */
    public void clear() {
        Arrays.fill(tracks, null);
    }

    /** Notes where a step, confirmed or predicted, has left its actors. */
    public void record(Game game, Turn turn) {
        for (int i = 0; tracks.length > 0 && i < turn.size(); i++) {
            int actor = turn.actor(i);
            Track track = actor < tracks.length ? tracks[actor] : null;
            if (track != null) {
                try {
                    read(game, actor, sphere, pose);
                } catch (Throwable e) {
                    throw new GameFault(turn.tick(), actor, "getPose", e);
                }
                track.record(turn.tick() + 1, pose, turn.arrival(actor) != null);
            }
        }
    }

    /** Forgets whoever had a newborn's number before. */
    public void begin(Game game, int actor, long tick) {
        Track track = actor < tracks.length ? tracks[actor] : null;
        if (track != null) {
            read(game, actor, sphere, pose);
            track.forgetBefore(tick);
            track.record(tick, pose, false);
        }
    }

    /** Sets {@code out} to where the actor should be drawn, at a moment no later than its frontier. */
    public void draw(Instance<?> shown, int actor, double moment, long nowNs, double[] out) {
        long frontier = shown.frontier(actor);
        Game game = shown.game();
        if (actor >= tracks.length) {
            pose = pose.length == 0 ? new long[length(game)] : pose;
            tracks = Arrays.copyOf(tracks, 2 * actor + 1);
        }
        Track track = tracks[actor];
        if (track == null) {
            long maxChange = game instanceof Posed posed ? posed.maxPoseChange() : Long.MAX_VALUE;
            track = new Track(pose.length, keptTicks, maxChange);
            tracks[actor] = track;
        }
        if (!track.has(frontier)) {
            read(game, actor, sphere, pose);
            track.record(frontier, pose, false);
        }
        track.draw(moment, frontier, nowNs, out);
    }

    private static int length(Game game) {
        if (game instanceof Posed posed) {
            return Check.range("poseLength", posed.poseLength(), 1, Limits.POSE_LENGTH);
        }
        if (game instanceof SpatialGame) {
            return SPHERE_LENGTH;
        }
        throw new IllegalStateException("only a game that implements Posed or SpatialGame has poses");
    }

    private static void read(Game game, int actor, Sphere sphere, long[] out) {
        if (game instanceof Posed posed) {
            Arrays.fill(out, 0);
            posed.getPose(actor, out);
        } else if (game instanceof SpatialGame spatial) {
            spatial.sphere(actor, sphere.set(0, 0, 0, 0));
            out[0] = sphere.x();
            out[1] = sphere.y();
            out[2] = sphere.z();
        }
    }
}
