package dev.lightcone.net.internal.mesh;

import static java.util.concurrent.TimeUnit.SECONDS;

import dev.lightcone.net.internal.node.Remote;
import java.util.Objects;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** A guest's way in through the room in its invitation. Whom the relay suggests counts only once it has proved itself. */
final class InvitedRoomEntrance implements Entrance {
    /** While the host is silent for a moment, the relay may suggest a member that has no voucher yet. */
    private static final long REFUSED_FOR_GOOD_NS = SECONDS.toNanos(2);

    private final RoomEntrance room;
    private final Inquiries inquiries;
    private @Nullable Link proven;
    private @Nullable Failure failure;
    private long blamelessNs;
    private boolean isSeated;

    InvitedRoomEntrance(RoomEntrance room, Inquiries inquiries) {
        this.room = room;
        this.inquiries = inquiries;
    }

    @Override
    public void upkeep(long nowNs) {
        room.upkeep(nowNs);
        Link suggested = room.contact();
        Failure found = null;
        if (suggested != null && !isSeated) {
            Inquiries.Finding finding = inquiries.ask(suggested.remote);
            proven = finding == Inquiries.Finding.WAY_IN ? suggested : null;
            found = Refusals.of(finding, suggested.remote.key(), name());
        }
        if (found == null) {
            blamelessNs = nowNs;
        }
        failure = nowNs - blamelessNs > REFUSED_FOR_GOOD_NS ? found : null;
    }

    @Override
    public @Nullable Link contact() {
        return Objects.equals(room.contact(), proven) ? proven : null;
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
        room.onSeated();
    }

    @Override
    public @Nullable Failure failure() {
        return failure != null ? failure : room.failure();
    }

    @Override
    public String name() {
        return room.name();
    }
}
