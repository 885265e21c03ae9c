package dev.lightcone.net.internal.mesh;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.node.Dial;
import dev.lightcone.net.internal.node.Remote;
import org.jspecify.annotations.Nullable;

/** The one link through which a guest asks for its seat, or a spectator for its feed. */
final class Contact {
    private final Links links;
    private @Nullable Link link;
    private boolean isWanted = true;

    Contact(Links links) {
        this.links = links;
    }

    /** Makes a node the contact, in place of any other. */
    void choose(Remote remote) {
        Link chosen = links.open(remote);
        if (chosen == null || chosen.equals(link)) {
            return;
        }
        if (link != null) {
            link.isContact = false;
            // The match can't release a link that it was never told of.
            if (!link.isKnownToMatch && links.contains(link)) {
                links.close(link);
            }
        }
        link = chosen;
        chosen.isContact = true;
    }

    /** Returns the link once it has a session, unless the match has released it. */
    @Nullable
    Link connected() {
        return link != null && link.remote.hasSession() && links.contains(link) ? link : null;
    }

    /** Returns false from when the match releases its contact until it asks for one again: nobody is dialled then. */
    boolean isWanted() {
        return isWanted;
    }

    boolean isMissing() {
        return isWanted && connected() == null;
    }

    void onAskedFor() {
        isWanted = true;
    }

    void onReleased(Link released) {
        isWanted &= !released.isContact;
    }

    /** Returns the key of the latest contact, even one that is released. */
    @Nullable
    PeerKey latestKey() {
        return link == null ? null : link.remote.key();
    }

    /** Returns why the chosen node won't give us a first session. */
    Dial.@Nullable Rebuff rebuff() {
        return link == null || link.remote.hasSession() ? null : link.dial.rebuff();
    }
}
