package dev.lightcone.samples.docs;

import dev.lightcone.net.DatagramNetwork;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries a match over a platform's messages, among the members of its lobby. */
final class PlatformNetwork implements DatagramNetwork {
    private final Map<String, Long> users = new HashMap<>();
    private final Map<Long, String> ids = new HashMap<>();
    private final Platform.User sdk;

    PlatformNetwork(Platform.User sdk) {
        this.sdk = sdk;
    }

    /** Call this for each member of the platform's lobby, and for each who enters it later. */
    void admit(long user) {
        String id = Long.toUnsignedString(user);
        users.put(id, user);
        ids.put(user, id);
    }

    @Override
    public int maxDatagramBytes() {
        return Platform.MAX_MESSAGE_BYTES;
    }

    @Override
    public void send(String to, ByteBuffer datagram) {
        Long user = users.get(to);
        if (user != null) sdk.sendUnreliable(user, datagram);
    }

    @Override
    public @Nullable String receive(ByteBuffer into) {
        for (Platform.Message message = sdk.nextMessage(); message != null; message = sdk.nextMessage()) {
            String from = ids.get(message.sender());
            if (from != null && message.payload().length <= into.remaining()) {
                into.put(message.payload());
                return from;
            }
        }
        return null;
    }
}
