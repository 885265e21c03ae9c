package dev.lightcone.net.internal.node;

import dev.lightcone.internal.codecs.transport.WhereaboutsDecoder;
import dev.lightcone.internal.codecs.transport.WhereaboutsEncoder;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.crypto.Handshake;
import java.net.InetSocketAddress;
import org.agrona.concurrent.UnsafeBuffer;
import org.jspecify.annotations.Nullable;

/** Where one node sees another, as bytes for a third that is to meet it. */
public final class Whereabouts {
    private static final int BLOCK_LENGTH = WhereaboutsEncoder.BLOCK_LENGTH;

    private Whereabouts() {}

    /** Returns no bytes for a node that has been reached only through a forwarder, or not at all. */
    public static byte[] write(Remote remote, PeerKey witness) {
        Route.Direct direct = remote.direct();
        if (direct == null) {
            return new byte[0];
        }
        String id = Addresses.id(direct.address());
        byte[] ip = Addresses.ipBytes(direct.address());
        UnsafeBuffer buffer = new UnsafeBuffer(new byte[BLOCK_LENGTH + id.length()]);
        new WhereaboutsEncoder()
                .wrap(buffer, 0)
                .witness(Remote.nameOf(witness))
                .putAddress(ip, 0, ip.length)
                .port(direct.address().getPort());
        buffer.putStringWithoutLengthAscii(BLOCK_LENGTH, id);
        return buffer.byteArray();
    }

    /** Takes any bytes, and returns null unless they name one place on the reader's kind of network. */
    public static Route.@Nullable Direct read(byte[] bytes, Node reader) {
        if (bytes.length < BLOCK_LENGTH) {
            return null;
        }
        UnsafeBuffer buffer = new UnsafeBuffer(bytes);
        WhereaboutsDecoder decoder = new WhereaboutsDecoder().wrap(buffer, 0, BLOCK_LENGTH, Handshake.VERSION);
        byte[] ip = new byte[WhereaboutsDecoder.addressLength()];
        decoder.getAddress(ip, 0, ip.length);
        Remote witness = reader.remotes().named(decoder.witness());
        Route.Direct toWitness = witness == null ? null : witness.direct();
        InetSocketAddress address = decoder.port() == 0
                ? Addresses.ofId(buffer, BLOCK_LENGTH, bytes.length)
                : Addresses.ofIp(
                        ip,
                        decoder.port(),
                        toWitness == null ? null : toWitness.address().getAddress());
        return address != null && reader.canAddress(address) ? new Route.Direct(address) : null;
    }
}
