package dev.lightcone.benchmarks.rig;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Signer;
import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.mesh.MeshTransport;
import dev.lightcone.net.internal.mesh.Way;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** What lies between the peers. Each adds a layer to the one before. */
public enum Carrier {
    /** Packets are copied from peer to peer, so only the core is at work. */
    MEMORY,
    /** The real transport routes and encrypts them, and its datagrams are copied. */
    ENCRYPTED,
    /** The datagrams go through Aeron and UDP on loopback, as in a real match. */
    AERON;

    /** Returns a transport for each signer, the host's first. A packet that is copied is held for so many polls. */
    public List<Transport> connect(List<Signer> signers, int heldPolls) {
        Mailbox[] mailboxes = new Mailbox[signers.size()];
        Arrays.setAll(mailboxes, peer -> new Mailbox(heldPolls));
        List<PeerKey> keys = signers.stream().map(Signer::key).toList();
        IntStream peers = IntStream.range(0, signers.size());
        return switch (this) {
            case MEMORY ->
                peers.<Transport>mapToObj(peer -> new MemoryTransport(peer, false, mailboxes, keys))
                        .toList();
            case ENCRYPTED -> mesh(signers, peer -> new MemoryPort(peer, mailboxes));
            case AERON -> mesh(signers, peer -> new LoopbackPort());
        };
    }

    private static List<Transport> mesh(List<Signer> signers, IntFunction<NumberedPort> ports) {
        List<Transport> transports = new ArrayList<>();
        Way way = new Way.Host();
        for (int peer = 0; peer < signers.size(); peer++) {
            NumberedPort port = ports.apply(peer);
            transports.add(new MeshTransport(port, way, signers.get(peer), Password.NONE, new SecureRandom()));
            if (peer == 0) {
                InetSocketAddress host = new InetSocketAddress(InetAddress.getLoopbackAddress(), port.number());
                way = new Way.Join(new Destination("the host", List.of(host)));
            }
        }
        return transports;
    }
}
