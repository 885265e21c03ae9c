package dev.lightcone.net.internal.port;

import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Remembers the conversions of {@link PeerIds}, so that a known peer's datagrams allocate nothing. */
final class PeerIdCache {
    /** A flood of new ids empties the cache, which costs each peer one more conversion. */
    private static final int CAPACITY = 1024;

    private final Map<String, InetSocketAddress> addresses = new HashMap<>();
    private final Map<InetSocketAddress, String> ids = new HashMap<>();

    /** Returns null for what isn't an id. */
    @Nullable
    InetSocketAddress address(String id) {
        InetSocketAddress address = addresses.get(id);
        if (address == null && PeerIds.isValid(id)) {
            address = PeerIds.address(id);
            remember(id, address);
        }
        return address;
    }

    String id(InetSocketAddress address) {
        String id = ids.get(address);
        if (id == null) {
            id = PeerIds.id(address);
            remember(id, address);
        }
        return id;
    }

    private void remember(String id, InetSocketAddress address) {
        if (ids.size() == CAPACITY) {
            ids.clear();
            addresses.clear();
        }
        ids.put(address, id);
        addresses.put(id, address);
    }
}
