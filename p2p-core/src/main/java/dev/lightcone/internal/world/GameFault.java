package dev.lightcone.internal.world;

/** The game threw an exception, or broke one of its promises. The world that raised this can't go on. */
public final class GameFault extends RuntimeException {
    public static final int NO_ACTOR = -1;

    private static final long serialVersionUID = 1;

    private final long tick;
    private final int actor;

    /** Reports a broken promise. */
    GameFault(long tick, int actor, String what) {
        super(place(tick, actor) + what);
        this.tick = tick;
        this.actor = actor;
    }

    /** Reports that one of the game's methods threw. */
    GameFault(long tick, int actor, String method, Throwable cause) {
        super(place(tick, actor) + "the game's " + method + " threw " + cause, cause);
        this.tick = tick;
        this.actor = actor;
    }

    public long tick() {
        return tick;
    }

    /** Returns the actor, which for a failed step is its island's first; or {@link #NO_ACTOR}. */
    public int actor() {
        return actor;
    }

    private static String place(long tick, int actor) {
        return "at tick " + tick + (actor == NO_ACTOR ? "" : ", actor " + actor) + ": ";
    }
}
