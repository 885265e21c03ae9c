package dev.lightcone;

/**
 * A game that tells where its actors are, so that {@link Match#pose} can say where to draw them.
 *
 * <p>A pose is a few numbers that make sense between two ticks, such as a position. The library owns the array, which
 * is valid only during a call.
 */
public interface Posed extends Game {
    /** Returns how many numbers make a pose, from 1 to 16. It must not change during a match. */
    int poseLength();

    /** Copies the actor's pose into {@code out}. */
    void getPose(int actor, long[] out);

    /**
     * Returns the most that a number of a pose changes in one tick of ordinary movement. A larger change, such as the
     * start of a round, is drawn as a jump. By default only a {@linkplain Turn#relocate relocation} is.
     */
    default long maxPoseChange() {
        return Long.MAX_VALUE;
    }
}
