package dev.lightcone.internal.strict;

import dev.lightcone.Profile;
import dev.lightcone.Turn;
import dev.lightcone.internal.wire.Seats;
import dev.lightcone.internal.world.Actions;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Actions of which some seats' haven't arrived yet, as if their links had stalled. */
final class HeldActions implements Actions {
    private final Actions source;
    private long held;

    HeldActions(Actions source) {
        this.source = source;
    }

    void hold(long seats) {
        held = seats;
    }

    @Override
    public boolean isKnown(int seat, long tick) {
        return !Seats.has(held, seat) && source.isKnown(seat, tick);
    }

    @Override
    public boolean read(int seat, long tick, DirectBuffer view) {
        return source.read(seat, tick, view);
    }

    @Override
    public Turn.Presence absence(int seat, long tick) {
        return source.absence(seat, tick);
    }

    @Override
    public @Nullable Profile profile(int seat, long tick) {
        return source.profile(seat, tick);
    }
}
