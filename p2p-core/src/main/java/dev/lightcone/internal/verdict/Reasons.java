package dev.lightcone.internal.verdict;

import dev.lightcone.internal.codecs.wire.Reason;
import dev.lightcone.internal.wire.MalformedException;

/** What the reasons for a removal mean. */
public final class Reasons {
    private Reasons() {}

    public static String text(Reason reason) {
        return switch (reason) {
            case LATE_COMMITMENT -> "late commitment";
            case LATE_REVEAL -> "late reveal";
            case LEFT -> "left";
            case RETIRED -> "restarted or restoring";
            case FALSE_REVEAL -> "a reveal that doesn't match its commitment";
            case TWO_STORIES -> "two stories for one tick";
            case MALFORMED_LOG -> "a malformed log";
            default -> throw new MalformedException("a reason");
        };
    }

    public static boolean isCheat(Reason reason) {
        return reason == Reason.FALSE_REVEAL || reason == Reason.TWO_STORIES || reason == Reason.MALFORMED_LOG;
    }

    static boolean isKnown(Reason reason) {
        return reason != Reason.NULL_VAL && reason != Reason.SBE_UNKNOWN;
    }
}
