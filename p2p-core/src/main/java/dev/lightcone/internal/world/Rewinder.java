package dev.lightcone.internal.world;

import static dev.lightcone.internal.world.PoseHistory.FRACTION_BITS;

import dev.lightcone.Rewind;
import dev.lightcone.Rewindable;
import dev.lightcone.Rules;
import dev.lightcone.internal.Check;
import dev.lightcone.internal.Limits;
import dev.lightcone.internal.Varints;
import dev.lightcone.internal.space.ActorSet;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lag compensation: remembers where the actors were, and holds an island's others there for a hit test. */
final class Rewinder implements Rewind {

    private static final int MAX_PAST_TICKS = 255;
    private static final int CLOSED = -1;

    private final Rewindable game;
    private final Island island;
    private final long maxLag;
    private final PoseHistory[] histories;
    private final long[][] presentPoses;
    private final long[] pose;
    private final Varints scratch = new Varints();
    private int viewer = CLOSED;
    private long moment;

    Rewinder(Rewindable game, Rules rules, Island island, int actors) {
        this.game = game;
        this.island = island;
        maxLag = Math.min(
                ((rules.rewindLimit().toMillis() * rules.tickRate()) << FRACTION_BITS) / 1000,
                MAX_PAST_TICKS << FRACTION_BITS);
        int pastTicks = (int) -(-maxLag >> FRACTION_BITS);
        int poseLength = Check.range("poseLength", game.poseLength(), 1, Limits.POSE_LENGTH);
        histories = new PoseHistory[actors];
        Arrays.setAll(histories, actor -> new PoseHistory(poseLength, pastTicks));
        presentPoses = new long[actors][poseLength];
        pose = new long[poseLength];
    }

    /** Notes an actor's pose before it steps a tick. */
    void record(int actor, long tick, boolean jumps) {
        readPose(actor, pose);
        histories[actor].record(tick, pose, jumps);
    }

    Rewind open(int actor, long tick, int viewLag) {
        if (isOpen()) {
            throw new IllegalStateException("the rewind for actor " + viewer + " is still open");
        }
        viewer = actor;
        moment = Math.max(0, (tick << FRACTION_BITS) - Math.min(viewLag, maxLag));
        for (int i = 0; i < island.size(); i++) {
            int other = island.actor(i);
            if (other != viewer) {
                readPose(other, presentPoses[other]);
                histories[other].interpolate(moment, pose);
                game.setPose(other, pose);
            }
        }
        return this;
    }

    boolean isOpen() {
        return viewer != CLOSED;
    }

    @Override
    public double moment() {
        return (double) moment / (1 << FRACTION_BITS);
    }

    @Override
    public void close() {
        for (int i = 0; isOpen() && i < island.size(); i++) {
            int other = island.actor(i);
            if (other != viewer) {
                game.setPose(other, presentPoses[other]);
            }
        }
        viewer = CLOSED;
    }

    void abandon() {
        viewer = CLOSED;
    }

    void adopt(int actor, Rewinder other) {
        histories[actor].copyFrom(other.histories[actor]);
    }

    /** A rewind to before an actor's birth finds it where it was born. */
    void onBirth(int actor) {
        readPose(actor, pose);
        histories[actor].fill(pose);
    }

    void save(DataOutput out, long tick, @Nullable ActorSet some) throws IOException {
        if (some == null) {
            for (PoseHistory history : histories) {
                history.save(out, tick, scratch);
            }
            return;
        }
        out.writeInt(some.size());
        for (int actor = some.next(0); actor != ActorSet.NONE; actor = some.next(actor + 1)) {
            out.writeInt(actor);
            histories[actor].save(out, tick, scratch);
        }
    }

    void load(DataInput in, long tick, boolean areNumbered) throws IOException {
        int count =
                areNumbered ? Check.range("the number of poses", in.readInt(), 0, histories.length) : histories.length;
        for (int i = 0; i < count; i++) {
            histories[areNumbered ? Check.range("a pose's actor", in.readInt(), 0, histories.length - 1) : i].load(
                    in, tick);
        }
    }

    /** Clears the array first: a number that the game leaves unset mustn't depend on the order of steps. */
    private void readPose(int actor, long[] out) {
        Arrays.fill(out, 0);
        game.getPose(actor, out);
    }
}
