package dev.lightcone.internal.lobby;

import dev.lightcone.internal.link.Transport;
import dev.lightcone.internal.remote.Remote;
import dev.lightcone.internal.remote.Remotes;
import org.jspecify.annotations.Nullable;

/** The peer at which a guest knocks. */
interface Contact {
    /** Returns whoever is at the address that this peer was told to join. */
    static Contact of(Transport transport, Remotes remotes) {
        return new Contact() {
            @Override
            public @Nullable Remote remote() {
                return transport.contact() == Transport.NO_LINK ? null : remotes.onLink(transport.contact());
            }

            @Override
            public String name() {
                return transport.contactName();
            }
        };
    }

    /** Returns null while it doesn't answer. */
    @Nullable
    Remote remote();

    /** Returns it as the user would name it. */
    String name();
}
