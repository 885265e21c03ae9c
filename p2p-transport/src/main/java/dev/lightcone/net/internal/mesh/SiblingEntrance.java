package dev.lightcone.net.internal.mesh;

import dev.lightcone.net.internal.node.Remote;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A way in through another peer of this process, whose relay is needed only as a forwarder, and so only with a seat. */
final class SiblingEntrance implements Entrance {
    private final AddressEntrance peer;
    private final RoomEntrance room;
    private boolean isSeated;

    SiblingEntrance(AddressEntrance peer, RoomEntrance room) {
        this.peer = peer;
        this.room = room;
    }

    @Override
    public void upkeep(long nowNs) {
        peer.upkeep(nowNs);
        if (isSeated) {
            room.upkeep(nowNs);
        }
    }

    @Override
    public @Nullable Link contact() {
        return peer.contact();
    }

    @Override
    public @Nullable Remote relay() {
        return room.relay();
    }

    @Override
    public boolean onRoomStatus(Remote from, DirectBuffer message) {
        return room.onRoomStatus(from, message);
    }

    @Override
    public void onSeated() {
        isSeated = true;
        peer.onSeated();
    }

    @Override
    public @Nullable Failure failure() {
        return peer.failure();
    }

    @Override
    public String name() {
        return peer.name();
    }
}
