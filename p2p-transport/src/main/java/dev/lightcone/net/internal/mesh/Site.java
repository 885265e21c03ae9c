package dev.lightcone.net.internal.mesh;

import dev.lightcone.internal.link.Transport;
import dev.lightcone.net.internal.HostAndPort;
import dev.lightcone.net.internal.crypto.Password;
import dev.lightcone.net.internal.invitation.Invitation;
import dev.lightcone.net.internal.lan.Advert;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a peer needs of its machine besides its port. The defaults suit a network that has no IP addresses. */
public interface Site extends AutoCloseable {
    Site NONE = new Site() {};

    /** Returns where others may reach this peer, the likeliest first. Without any, it gives no invitations. */
    default List<HostAndPort> addresses() {
        return List.of();
    }

    /** Returns whether the player lets searches find this peer. */
    default boolean isListed() {
        return false;
    }

    /** Answers the searches that have come. Called often, for as long as the match is listed. */
    default void answerSearches(Supplier<@Nullable Advert> advert, long nowNs) {}

    /** Searches near an invitation's addresses, and returns the peers that claim to be of its party. Called often. */
    default List<InetSocketAddress> search(Invitation invitation, long nowNs) {
        return List.of();
    }

    /** Opens a further peer, whose way in may depend on where it finds this one. */
    default Optional<Transport.Sibling> openSibling(Function<Destination, Way> way, Password password) {
        return Optional.empty();
    }

    /** Returns why searches go unanswered, if they shouldn't. */
    default Optional<String> warning() {
        return Optional.empty();
    }

    @Override
    default void close() {}
}
