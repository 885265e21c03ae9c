package dev.lightcone.internal.roster;

import dev.lightcone.MatchEvent;
import dev.lightcone.internal.codecs.wire.Reason;

/** What the reasons for a removal mean. */
public final class Reasons {
    private Reasons() {}

    public static String text(Reason reason) {
        return switch (reason) {
            case LATE_COMMITMENT -> "late commitment";
            case LATE_REVEAL -> "late reveal";
            case LATE_FENCE -> "late answer to a returning seat";
            case LEFT -> "left";
            case RETIRED -> "restarted or restoring";
            case FALSE_REVEAL -> "a reveal that doesn't match its commitment";
            case TWO_STORIES -> "two stories for one tick";
            case MALFORMED_LOG -> "a malformed log";
            case TWO_VOTES -> "two votes that contradict each other";
            case FALSE_SECESSION -> "a verdict that denies actions it had acknowledged";
            case REMOVAL_LIMIT -> "removed too often";
            case KICKED -> "kicked";
            case SILENT -> "not heard by the referee";
            case SBE_UNKNOWN, NULL_VAL -> "";
        };
    }

    /** Returns the reason as games know it. */
    public static MatchEvent.Reason published(Reason reason) {
        return switch (reason) {
            case RETIRED -> MatchEvent.Reason.RESTARTED;
            case SBE_UNKNOWN, NULL_VAL -> MatchEvent.Reason.NONE;
            default -> MatchEvent.Reason.valueOf(reason.name());
        };
    }

    public static boolean isCheat(Reason reason) {
        return published(reason).isCheat();
    }

    public static boolean isRefereesOnly(Reason reason) {
        return reason == Reason.SILENT || reason == Reason.KICKED;
    }

    public static boolean isLateness(Reason reason) {
        return reason == Reason.LATE_COMMITMENT || reason == Reason.LATE_REVEAL || reason == Reason.LATE_FENCE;
    }
}
