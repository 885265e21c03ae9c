package dev.lightcone.net.internal.mesh;

import dev.lightcone.net.internal.node.Remote;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** The way into a room for one who doesn't know whose it is. It asks for a relay, and a referee says what it is. */
final class RelayOrRefereeEntrance implements Entrance {
    private final RoomEntrance relay;
    private final RefereeEntrance referee;
    private Entrance chosen;

    RelayOrRefereeEntrance(RoomEntrance relay, RefereeEntrance referee) {
        this.relay = relay;
        this.referee = referee;
        this.chosen = relay;
    }

    @Override
    public void upkeep(long nowNs) {
        if (isMisdirected()) {
            relay.hangUp();
            chosen = referee;
        }
        chosen.upkeep(nowNs);
    }

    @Override
    public @Nullable Link contact() {
        return chosen.contact();
    }

    @Override
    public @Nullable Remote relay() {
        return chosen.relay();
    }

    @Override
    public @Nullable RefereeEntrance atReferee() {
        return chosen.atReferee();
    }

    @Override
    public boolean onRoomStatus(Remote from, DirectBuffer message) {
        return chosen.onRoomStatus(from, message);
    }

    @Override
    public void onSeated() {
        chosen.onSeated();
    }

    @Override
    public @Nullable Failure failure() {
        return isMisdirected() ? null : chosen.failure();
    }

    @Override
    public String name() {
        return chosen.name();
    }

    private boolean isMisdirected() {
        return chosen.atReferee() == null && relay.hasFoundReferee();
    }
}
