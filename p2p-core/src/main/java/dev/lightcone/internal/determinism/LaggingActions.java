package dev.lightcone.internal.determinism;

import dev.lightcone.Profile;
import dev.lightcone.Turn;
import dev.lightcone.internal.world.Actions;
import dev.lightcone.math.RandomStream;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A script whose actions become known seat by seat, in random batches, as they would over a bad network. */
final class LaggingActions implements Actions {
    private final Script script;
    private final long[] knownTicks;

    LaggingActions(Script script, int seats) {
        this.script = script;
        knownTicks = new long[seats];
    }

    /** Makes some more of one seat's actions known. Returns false once all are, up to the tick. */
    boolean releaseSome(long endTick, RandomStream random) {
        int first = random.nextInt(knownTicks.length);
        for (int i = 0; i < knownTicks.length; i++) {
            int seat = (first + i) % knownTicks.length;
            if (knownTicks[seat] < endTick) {
                knownTicks[seat] = Math.min(endTick, knownTicks[seat] + (1 << random.nextInt(7)));
                return true;
            }
        }
        return false;
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return tick < knownTicks[seat];
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        return script.read(seat, tick, view);
    }

    @Override
    public Turn.Presence absence(int seat, long tick) {
        return script.absence(seat, tick);
    }

    @Override
    public @Nullable Profile profile(int seat, long tick) {
        return script.profile(seat, tick);
    }
}
