package dev.lightcone.net.internal.node;

import java.net.InetSocketAddress;

/** A way to another node. */
public sealed interface Route {
    /** Straight to an address. */
    record Direct(InetSocketAddress address) implements Route {}

    /** Through one other node, which has a direct route to both ends. */
    record Via(Remote forwarder) implements Route {}
}
