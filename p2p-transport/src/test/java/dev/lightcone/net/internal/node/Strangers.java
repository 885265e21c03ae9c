package dev.lightcone.net.internal.node;

import dev.lightcone.internal.link.PeerKey;
import java.nio.ByteBuffer;

/** Makes nodes that have just been heard, for tests of other packages. */
public final class Strangers {
    private Strangers() {}

    public static Remote heardNow(int number) {
        Remote remote = new Remote(
                new PeerKey(ByteBuffer.allocate(PeerKey.LENGTH).putInt(number).array()));
        remote.onHeard(0);
        return remote;
    }
}
