package dev.lightcone.net.internal;

import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.mesh.MeshTransport;
import dev.lightcone.net.internal.mesh.Site;
import dev.lightcone.net.internal.mesh.Way;
import dev.lightcone.net.internal.port.DatagramPort;
import dev.lightcone.net.internal.port.PeerIds;
import dev.lightcone.net.internal.port.SharedPort;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** A peer's surroundings on a game's own network: no address to give away, no socket, and siblings in memory. */
record OwnSite(SharedPort port, RandomGenerator entropy) implements Site {
    @Override
    public Optional<Transport.Sibling> openSibling(Function<Destination, Way> way, Password password) {
        DatagramPort extension = port.extend(PeerIds.address("sibling-" + Long.toHexString(entropy.nextLong())));
        Destination owner = new Destination("this process", List.of(SharedPort.OWNER));
        return Optional.of(MeshTransport.sibling(extension, way.apply(owner), password, entropy));
    }
}
