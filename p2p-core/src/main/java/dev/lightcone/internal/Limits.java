package dev.lightcone.internal;

/** The sizes that the API promises and the protocol enforces. */
public final class Limits {
    /** A set of seats is one {@code long}. */
    public static final int SEATS = 64;

    public static final int GAME_ACTORS = 65_536;
    public static final int POSE_LENGTH = 16;

    public static final int INPUT_BYTES = 128;
    public static final int COMMAND_BYTES = 32 * 1024;
    public static final int ACTION_BYTES = 33 * 1024;
    public static final int QUEUED_COMMAND_BYTES = 256 * 1024;
    /** What a referee takes of one seat's commands, which every other seat has to download. */
    public static final int REFEREED_COMMAND_BYTES_PER_SECOND = 32 * 1024;

    /** What a referee carries from one player to the others once their match runs, so that nobody can flood their lines. */
    public static final int CARRIED_BYTES_PER_SECOND = 160 * 1024;

    public static final int SETTINGS_BYTES = 64 * 1024;
    public static final int STATE_BYTES = 128 * 1024 * 1024;

    /** The latest tick from which a match is resumed: even one a second, in nanoseconds, leaves a clock room to run. */
    public static final long SAVED_TICK = 1L << 32;

    private Limits() {}
}
