package dev.lightcone.net.internal.node;

import dev.lightcone.internal.codecs.transport.RefusalReason;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A standing wish for a session, which the {@link Dialler} pursues one handshake at a time. */
public final class Dial {
    /** Why the last attempt came to nothing. Anyone on the path can forge this, so it never ends a running match. */
    public sealed interface Rebuff {
        /** The other end said no. */
        record Refused(RefusalReason reason, int version) implements Rebuff {}

        /** The other end has this node's own identity. */
        record SameIdentity() implements Rebuff {}

        /** The other end has a key that this dial doesn't trust. */
        record WrongKey(PeerKey key) implements Rebuff {}
    }

    final Service service;
    final Password password;
    final @Nullable Remote callee;
    final Predicate<PeerKey> isTrusted;

    @Nullable
    Handshake handshake;

    long id;
    byte[] hello = new byte[0];
    byte[] salt = new byte[0];

    /** One per hello sent, so that retries can't be used to draw more hellos. */
    int retriesAllowed;

    /** The forwarder that last spoiled a handshake with a false answer. */
    Route.@Nullable Via shunned;

    @Nullable
    Remote answered;

    @Nullable
    Rebuff rebuff;

    private Dial(Service service, Password password, @Nullable Remote callee, Predicate<PeerKey> isTrusted) {
        this.service = service;
        this.password = password;
        this.callee = callee;
        this.isTrusted = isTrusted;
    }

    /** Dials a known peer, and accepts no other key. */
    public static Dial peer(Remote callee, Password password) {
        return new Dial(Service.PEER, password, callee, callee.key()::equals);
    }

    /** Dials whoever is at an address. */
    public static Dial anyone(Service service, Password password) {
        return new Dial(service, password, null, key -> true);
    }

    /** Dials the referee at an address. One with another key doesn't even learn who has called. */
    public static Dial referee(Predicate<PeerKey> isTrusted) {
        return new Dial(Service.REFEREE, Password.NONE, null, isTrusted);
    }

    /** Returns who last completed a handshake of this dial. */
    public @Nullable Remote answered() {
        return answered;
    }

    public @Nullable Rebuff rebuff() {
        return rebuff;
    }
}
