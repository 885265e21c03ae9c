package dev.lightcone.internal.follow;

import dev.lightcone.internal.wire.Tape;
import dev.lightcone.internal.world.OwnActions;
import org.agrona.DirectBuffer;

/** What a spectator has in place of {@link Moves}. */
public final class NoMoves implements OwnActions {
    private final Tape empty = new Tape();

    public Tape tape() {
        return empty;
    }

    @Override
    public boolean isSecret(int seat, long tick) {
        return false;
    }

    @Override
    public void readSecret(long tick, DirectBuffer view) {
        throw new IllegalStateException("a spectator has no actions");
    }
}
