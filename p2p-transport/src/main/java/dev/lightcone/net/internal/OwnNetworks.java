package dev.lightcone.net.internal;

import dev.lightcone.net.Network;
import dev.lightcone.net.internal.invitation.InvitationText;
import dev.lightcone.net.internal.mesh.Destination;
import dev.lightcone.net.internal.port.PeerIds;
import java.util.List;

/** What the settings and the address mean on a game's own network. */
final class OwnNetworks {
    private OwnNetworks() {}

    /** Refuses settings that would go unheeded, lest a game believe that they apply. */
    static void requireNoUdpSettings(Network network) {
        if (network.ownNetwork().isPresent()
                && (network.port().isPresent()
                        || network.bindAddress().isPresent()
                        || network.relay().isPresent()
                        || network.room().isPresent())) {
            throw new IllegalArgumentException(
                    "a game's own network has no port, bind address, relay or room; leave those out");
        }
        if (network.ownNetwork().isPresent()
                && (network.referee().isPresent() || network.refereeKey().isPresent())) {
            throw new IllegalArgumentException("a referee is reached over UDP, not over a game's own network");
        }
        if (network.ownNetwork().isPresent()
                && (network.isInvitedOnly()
                        || network.isListed()
                        || network.publicAddress().isPresent())) {
            throw new IllegalArgumentException("a game's own network has no invitations, public address or listing;"
                    + " use its platform's invites and lobbies, and a password");
        }
    }

    static Destination destination(String id) {
        if (InvitationText.isIntact(id)) {
            throw new IllegalArgumentException(
                    "This is an invitation to a match over UDP. On a game's own network, join by a peer's id.");
        }
        return new Destination(id.strip(), List.of(PeerIds.address(id.strip())));
    }
}
