package dev.lightcone.net.internal.node;

import dev.lightcone.internal.codecs.transport.RefusalReason;
import dev.lightcone.internal.codecs.transport.Service;
import dev.lightcone.net.internal.crypto.Handshake;
import dev.lightcone.net.internal.crypto.Password;
import org.jspecify.annotations.Nullable;

/** A standing wish for a session, which the {@link Dialler} pursues one handshake at a time. */
public final class Dial {
    /** Why the last attempt came to nothing. Anyone on the path can forge this, so it never ends a running match. */
    public sealed interface Rebuff {
        /** The other end said no. */
        record Refused(RefusalReason reason, int version) implements Rebuff {}

        /** The other end has this node's own identity. */
        record SameIdentity() implements Rebuff {}
    }

    final Service service;
    final Password password;
    final @Nullable Remote callee;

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

    private Dial(Service service, Password password, @Nullable Remote callee) {
        this.service = service;
        this.password = password;
        this.callee = callee;
    }

    /** Dials a known peer, and accepts no other key. */
    public static Dial peer(Remote callee, Password password) {
        return new Dial(Service.PEER, password, callee);
    }

    /** Dials whoever is at an address. */
    public static Dial anyone(Service service, Password password) {
        return new Dial(service, password, null);
    }

    /** Returns who last completed a handshake of this dial. */
    public @Nullable Remote answered() {
        return answered;
    }

    public @Nullable Rebuff rebuff() {
        return rebuff;
    }
}
