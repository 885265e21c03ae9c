/** What a peer and a relay share: sessions with other nodes, the handshakes that open them, and forwarding. */
@NullMarked
package dev.lightcone.net.internal.node;

import org.jspecify.annotations.NullMarked;
