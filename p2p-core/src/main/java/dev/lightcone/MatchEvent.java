package dev.lightcone;

/**
 * Something that happened in a match; {@code toString} gives a sentence for a log. Immutable. Only the library
 * implements this interface, so it may gain methods.
 */
public interface MatchEvent {
    /** The kinds of event. Later releases may add more. */
    enum Type {
        /** The lobby's players, readiness or settings changed. The text sums the lobby up. */
        LOBBY,
        /** This peer stands at tick 0, or has entered a running match. */
        STARTED,
        /** The seat doesn't act from the tick on. The text is the reason, such as "late reveal" or "left". */
        ABSENT,
        /** The seat acts again, or for the first time, from the tick on. */
        PRESENT,
        /** The seat can't return; follows its {@link #ABSENT}. The text is the reason. */
        EVICTED,
        /** This peer holds proof that the seat cheated. The text says how. */
        CHEAT,
        /** The seat's state differs from most peers', or from this one's. The text names the written report. */
        DESYNC,
        /** This peer is fetching the state from the seat: see {@link MatchEvent#progress()}. */
        RESTORING,
        /** This peer has loaded the checkpoint of the tick. */
        RESTORED,
        /** The seat said the text. */
        CHAT,
        /** The seat stops the clock at the tick. */
        PAUSED,
        /** The clock runs again. */
        RESUMED,
        /** Something beside the match failed, such as writing the replay. The match goes on. */
        WARNING,
        /** The match is over: see {@link Match#outcome()}. Always the last event. */
        ENDED
    }

    Type type();

    /** Returns the seat that the event is about, or -1. */
    int seat();

    /** Returns the tick that the event is about, or else this peer's current one. */
    long tick();

    /** Returns the reason, message or chat line, free of control characters; may be empty. */
    String text();

    /** Returns the share of the state that has arrived, from 0 to 1, for {@link Type#RESTORING}; else 0. */
    double progress();
}
