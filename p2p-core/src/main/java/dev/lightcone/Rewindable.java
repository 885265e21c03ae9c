package dev.lightcone;

/**
 * A game that opts in to lag compensation with {@link Turn#rewind}.
 *
 * <p>A pose is the few numbers that a hit test reads, such as a position. The library keeps each actor's poses for
 * {@link Rules#rewindLimit()} and interpolates linearly between ticks. It owns the arrays, which are valid only
 * during a call.
 */
public interface Rewindable extends Posed {
    /** Returns how many numbers make a pose, from 1 to 16. Read once, when the match starts. */
    @Override
    int poseLength();

    /** Copies the actor's pose into {@code out}. */
    @Override
    void getPose(int actor, long[] out);

    /** Puts the actor in a pose, and changes nothing else. */
    void setPose(int actor, long[] pose);
}
