package dev.lightcone.internal.simulation.faults;

import java.util.Locale;

/** The promises that a trial holds the protocol to: the design's seven, then those of verdicts and of the API. */
enum Invariant {
    ONE_OUTCOME,
    NO_LOOK_AHEAD,
    DISTANCE_BUYS_FREEDOM,
    NOBODY_HOLDS_THE_MATCH_HOSTAGE,
    NEVER_SILENTLY_WRONG,
    EVERYTHING_IS_BOUNDED,
    NO_MEMBER_TAKES_FROM_THE_OTHERS,
    VERDICTS_ARE_SAFE,
    COMMANDS_RUN_ONCE_AND_IN_ORDER,
    EFFECTS_ARRIVE_ONCE,
    EFFECTS_ADD_UP,
    PREDICTION_FOLLOWS_THE_MATCH,
    EVENTS_ADD_UP_TO_STATUS,
    HONEST_PEERS_KEEP_THEIR_SEATS,
    SPECTATORS_STAY_BEHIND,
    SPECTATORS_SEE_THE_END,
    WHAT_IS_KEPT_OPENS;

    AssertionError broken(String how) {
        return new AssertionError(name().toLowerCase(Locale.ROOT).replace('_', ' ') + ": " + how);
    }
}
