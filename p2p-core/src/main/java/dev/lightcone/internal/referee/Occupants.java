package dev.lightcone.internal.referee;

import dev.lightcone.internal.Limits;
import dev.lightcone.internal.codecs.wire.CarriedDecoder;
import dev.lightcone.internal.codecs.wire.CarriedEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import dev.lightcone.internal.time.Ration;
import dev.lightcone.internal.time.Time;
import dev.lightcone.internal.wire.Packet;
import dev.lightcone.internal.wire.Wire;
import java.util.List;
import org.agrona.DirectBuffer;
import org.jspecify.annotations.Nullable;

/** Who is in a room, and the packets that its players send each other through the referee. */
final class Occupants {
    /** A referee feeds so many spectators itself; a few more may be in the room, on their way to those. */
    static final int MOST_FED = 16;

    private static final int MOST_SPECTATORS = 28;

    /** Enough for a saved match. */
    private static final int LOBBY_BYTES_PER_SECOND = 1024 * 1024;

    private static final int CARRIED_HEADER_BYTES = Wire.TAG_LENGTH + CarriedEncoder.BLOCK_LENGTH;

    private final Time time;
    private final RoomLinks links;
    private final Remotes remotes;
    /** By link; null for a spectator, for whom nothing is carried. */
    private final @Nullable Ration[] rations = new Ration[Transport.MAX_LINKS];

    Occupants(Time time, RoomLinks links, Remotes remotes) {
        this.time = time;
        this.links = links;
        this.remotes = remotes;
    }

    boolean isPlayer(Remote remote) {
        return rations[remote.link()] != null;
    }

    /**
     * Lets one of the referee's links in, unless the room is full.
     *
     * @param hasSeat whether its key owns one, so that somebody without must make way
     */
    @Nullable
    Remote add(int link, boolean isSpectator, boolean hasSeat) {
        List<Remote> all = List.of(remotes.all());
        if (isSpectator && all.stream().filter(it -> !isPlayer(it)).count() >= MOST_SPECTATORS) {
            return null;
        }
        if (hasSeat && all.size() == Transport.MAX_LINKS) {
            all.stream().filter(it -> it.seat() < 0).findFirst().ifPresent(remotes::release);
        }
        int own = links.add(link);
        if (own == Transport.NO_LINK) {
            return null;
        }
        rations[own] = isSpectator ? null : new Ration(time, Time.SECOND / 4);
        return remotes.onLink(own);
    }

    /** Passes a packet on to the player that it names, and returns false if it may not go there. */
    boolean carry(Remote from, DirectBuffer packet, boolean isRunning) {
        int link = links.link(new PeerKey(Wire.bytes(Wire.frame(packet, new CarriedDecoder())::wrapKey)));
        Ration ration = rations[from.link()];
        if (link == Transport.NO_LINK) {
            return true; // It has gone, which the sender needn't know.
        }
        Remote to = remotes.onLink(link);
        if (ration == null || !ration.hasRoom() || !isPlayer(to) || (isRunning && (from.seat() < 0 || to.seat() < 0))) {
            return false;
        }
        ration.spend(packet.capacity(), isRunning ? Limits.CARRIED_BYTES_PER_SECOND : LOBBY_BYTES_PER_SECOND);
        Packet out = remotes.packet();
        int offset = out.open(CarriedEncoder.TEMPLATE_ID);
        out.buffer().putBytes(offset, from.key().bytes());
        out.buffer()
                .putBytes(CARRIED_HEADER_BYTES, packet, CARRIED_HEADER_BYTES, packet.capacity() - CARRIED_HEADER_BYTES);
        out.close(packet.capacity() - Wire.TAG_LENGTH);
        to.send(out);
        return true;
    }
}
