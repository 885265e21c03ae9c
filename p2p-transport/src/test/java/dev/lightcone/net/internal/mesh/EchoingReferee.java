package dev.lightcone.net.internal.mesh;

import dev.lightcone.Outcome;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.referee.RefereeTransport;
import org.agrona.DirectBuffer;

/** Stands in for a referee's rooms: sends each packet back on its link. */
final class EchoingReferee implements Transport.Receiver {
    final RefereeTransport transport;
    final PeerKey key;
    int packets;

    EchoingReferee(RefereeTransport transport, PeerKey key) {
        this.transport = transport;
        this.key = key;
    }

    void poll(long nowNs) {
        transport.poll(nowNs, this);
        transport.flush();
    }

    @Override
    public void onPacket(int link, DirectBuffer buffer, int offset, int length) {
        packets++;
        transport.send(link, buffer, offset, length);
    }

    @Override
    public void onFailure(Outcome.Kind kind, String message) {
        throw new AssertionError(message);
    }
}
