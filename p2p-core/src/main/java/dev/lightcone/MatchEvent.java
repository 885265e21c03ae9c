package dev.lightcone;

import java.nio.ByteBuffer;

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
        /**
         * The seat acts again, or for the first time, from the tick on. Starting from the lobby's players, this, {@link #ABSENT} and {@link #EVICTED} always add up to
         * {@link SeatStatus#presence()}, also when a split is healed.
         */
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
        /** Something went wrong, such as writing the replay: see the text and the {@link Reason}. The match goes on. */
        WARNING,
        /** The match is over: see {@link Match#outcome()}. Always the last event. */
        ENDED,
        /** A player has asked to kick or free the seat. The text says who, and how many more must. */
        MOTION,
        /** The seat has no owner any more, and a substitute can take it. The reason says whether that was a kick. */
        FREED
    }

    /** Why an event happened. Later releases may add more. */
    enum Reason {
        /** The event has no reason beside its type and text. */
        NONE,
        /** The seat didn't bind itself to an action in time. */
        LATE_COMMITMENT,
        /** The seat's action didn't arrive in time. */
        LATE_REVEAL,
        /** The seat didn't answer in time when another asked to return. */
        LATE_FENCE,
        /** The seat said goodbye. */
        LEFT,
        /** The seat's peer restarted, or gave up its state to fetch another. */
        RESTARTED,
        /** The seat was late as often as {@link Rules#removalLimit()} allows. */
        REMOVAL_LIMIT,
        /** The seat revealed another action than the one it had committed to. */
        FALSE_REVEAL,
        /** The seat told different peers different actions for one tick. */
        TWO_STORIES,
        /** The seat sent actions that no honest peer would write. */
        MALFORMED_LOG,
        /** The seat signed two votes that contradict each other. */
        TWO_VOTES,
        /** The seat went on alone from before actions that it had acknowledged. */
        FALSE_SECESSION,
        /** Of {@link Type#RESTORED}: the match had split, and this peer's state was of another history. */
        SPLIT,
        /** Of a {@link Type#WARNING}: {@link MatchEvent#command()} was bound to a tick of this seat's absence. */
        COMMAND_LOST,
        /** Of a {@link Type#WARNING}: this machine can't step as fast as the ticks come. */
        SLOW_MACHINE,
        /** Of a {@link Type#WARNING}: this seat was often late, and isn't taken back before the tick. */
        RETURN_DELAYED,
        /** Of a {@link Type#WARNING}, given once: the game threw or broke a promise in {@link Match#predicted()}. */
        PREDICTION_FAULT,
        /** Of a {@link Type#WARNING}, given once: the links need more than {@link Rules#inputDelay()}. */
        DELAY_TOO_SHORT,
        /** Of a {@link Type#WARNING}, given once: an input or a command came in a buffer that seems not to be flipped. */
        UNFLIPPED_BUFFER,
        /** Of a {@link Type#WARNING}, given once: a {@link SpatialGame}'s state depends on the order of its steps. */
        BROKEN_PROMISE,
        /** Of a {@link Type#WARNING}: the replay's file was taken, and the text says where its content is now. */
        REPLAY_MOVED,
        /** Of a {@link Type#MOTION} or {@link Type#FREED}, or with a referee {@link Type#ABSENT}: the owner can't come back. */
        KICKED,
        /** Of a {@link Type#WARNING}: the host heard nothing from this guest for too long, and it enters the lobby anew. */
        DROPPED_FROM_LOBBY,
        /** The referee and the seat's peer lost touch for {@link Rules#revealTimeout()}. */
        SILENT,
        /** Of a spectator's {@link Type#WARNING}: what it was fed is forged, or most players don't vouch for it. */
        FALSE_FEED;

        /** Returns whether this is a proven cheat, rather than something that can happen to an honest player. */
        public boolean isCheat() {
            return switch (this) {
                case FALSE_REVEAL, TWO_STORIES, MALFORMED_LOG, TWO_VOTES, FALSE_SECESSION -> true;
                default -> false;
            };
        }
    }

    Type type();

    /** Returns why a seat is absent, evicted or called a cheat, why a state was restored, or what a warning is of. */
    default Reason reason() {
        return Reason.NONE;
    }

    /** Returns the command that never ran, for {@link Reason#COMMAND_LOST}, to submit again if need be; else empty. */
    default ByteBuffer command() {
        return ByteBuffer.allocate(0);
    }

    /** Returns the seat that the event is about, or -1. */
    int seat();

    /** Returns the tick that the event is about, or else this peer's current one. */
    long tick();

    /** Returns the reason, message or chat line, free of control characters; may be empty. */
    String text();

    /** Returns the share of the state that has arrived, from 0 to 1, for {@link Type#RESTORING}; else 0. */
    double progress();
}
