package dev.lightcone.net.internal;

import dev.lightcone.net.Network;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.mesh.Way;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** Chooses the key with which a peer gets into its match, or guards it. */
final class Passwords {
    private Passwords() {}

    static Password of(Invitation invitation) {
        byte[] secret = invitation.secret();
        return secret == null ? Password.NONE : Password.ofInvited(secret);
    }

    static Password of(Network network, Way way, RandomGenerator entropy) {

        Optional<String> text = Secrets.access().password(network);
        if (way.isHost() && network.isInvitedOnly()) {
            if (text.isPresent()) {
                throw new IllegalArgumentException(
                        "a match for the invited only can't have a password too: an invitation"
                                + " admits to either, so choose whether a password should as well");
            }
            return Password.ofInvitingHost(entropy);
        }
        return text.map(typed -> way.isHost() && !(way instanceof Way.Refereed)
                        ? Password.ofHost(typed, entropy)
                        : Password.ofGuest(typed, Passwords::stretchAside, entropy))
                .orElse(Password.NONE);
    }

    private static void stretchAside(Runnable stretching) {
        Thread thread = new Thread(stretching, "lightcone-password");
        thread.setDaemon(true);
        thread.start();
    }
}
