package dev.lightcone.internal.world;

/** The game threw an exception, or broke one of its promises. The world that raised this can't go on. */
public final class GameFault extends RuntimeException {
    public static final int NO_ACTOR = -1;

    private static final long serialVersionUID = 1;

    private final long tick;
    private final int actor;
    private final String what;

    /** Reports a broken promise. */
    public GameFault(long tick, int actor, String what) {
        super("at tick " + tick + (actor == NO_ACTOR ? "" : ", actor " + actor) + ": " + what);
        this.tick = tick;
        this.actor = actor;
        this.what = what;
    }

    /** Reports that one of the game's methods threw. */
    public GameFault(long tick, int actor, String method, Throwable cause) {
        this(tick, actor, "the game's " + method + " threw " + cause);
        initCause(cause);
    }

    static void unlessNewAndEqual(boolean isSo) {
        if (!isSo) {
            throw new GameFault(0, NO_ACTOR, "the factory must return a new and equal game on each call");
        }
    }

    public long tick() {
        return tick;
    }

    /** Returns the actor, which for the failed step of a whole island is its first; or {@link #NO_ACTOR}. */
    public int actor() {
        return actor;
    }

    /** Returns the message without the tick and the actor. */
    public String what() {
        return what;
    }
}
