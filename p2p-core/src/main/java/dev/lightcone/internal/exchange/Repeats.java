package dev.lightcone.internal.exchange;

import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.time.Time;

/** Limits what one peer can have sent again by saying that it was lost, so that it can't fill its sender's line. */
final class Repeats {
    private static final int BYTES_PER_SECOND = 32 * 1024;
    private static final long BURST_NS = 4 * Time.SECOND;

    private final Ration ration;

    Repeats(Time time) {
        ration = new Ration(time, BURST_NS);
    }

    boolean areAllowed() {
        return ration.hasRoom();
    }

    void count(long bytes) {
        ration.spend((int) Math.min(bytes, BYTES_PER_SECOND * BURST_NS / Time.SECOND), BYTES_PER_SECOND);
    }
}
