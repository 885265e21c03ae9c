package dev.lightcone.internal.replay;

/** A verdict as a file states it. */
public record RecordedVerdict(int seat, long tick, boolean isPresent, String reason) {
    static final int REASON_BYTES = 1024;
}
