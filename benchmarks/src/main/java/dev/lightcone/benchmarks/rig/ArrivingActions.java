package dev.lightcone.benchmarks.rig;

import dev.lightcone.internal.codecs.action.ActionEncoder;
import dev.lightcone.internal.world.Actions;
import org.agrona.DirectBuffer;
import org.agrona.concurrent.UnsafeBuffer;

/** Actions as seat 0 gets them: its own at once, the others' a little late and, from far seats, in batches. */
public final class ArrivingActions implements Actions {
    public static final int LATENCY_TICKS = 6;

    private final UnsafeBuffer action = new UnsafeBuffer(new byte[32]);
    private final int length;
    private final int batchTicks;
    private long nowTick = -1;

    /** The view lag counts in 1/256 ticks. */
    public ArrivingActions(int batchTicks, int viewLag) {
        this.batchTicks = batchTicks;
        length = new ActionEncoder()
                .wrap(action, 0)
                .viewLag(viewLag)
                .commandCount((short) 0)
                .putInput(new byte[Long.BYTES], 0, Long.BYTES)
                .encodedLength();
    }

    /** Moves the clock on, and returns the tick that is now due. */
    public long nextTick() {
        return ++nowTick;
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return tick <= (seat == 0 ? nowTick : nowTick - LATENCY_TICKS - (nowTick + seat) % batchTicks);
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        view.wrap(action, 0, length);
        return true;
    }
}
