package dev.lightcone.net.internal.referee;

import dev.lightcone.net.internal.node.Remote;
import java.util.ArrayList;
import java.util.List;
import org.agrona.collections.IntArrayList;
import org.agrona.collections.Long2LongCounterMap;
import org.agrona.collections.Long2ObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The link numbers in use. A number is used again before a higher one is given out. */
final class Clients {
    private final List<@Nullable Client> byNumber = new ArrayList<>();
    private final IntArrayList freeNumbers = new IntArrayList();
    private final Long2ObjectHashMap<Client> byName = new Long2ObjectHashMap<>();
    private final Long2LongCounterMap perSubscriber = new Long2LongCounterMap(0);
    private final LinkLimits limits;

    Clients(LinkLimits limits) {
        this.limits = limits;
    }

    /** Returns one more than the highest number so far. */
    int numbers() {
        return byNumber.size();
    }

    @Nullable
    Client numbered(int number) {
        return number >= 0 && number < byNumber.size() ? byNumber.get(number) : null;
    }

    @Nullable
    Client of(Remote remote) {
        return byName.get(remote.name());
    }

    /** Opens a link to a node that has none, or returns null beyond a limit. */
    @Nullable
    Client open(Remote remote, long subscriber) {
        if (byName.size() >= limits.links() || perSubscriber.get(subscriber) >= limits.linksPerSubscriber()) {
            return null;
        }
        if (freeNumbers.isEmpty()) {
            freeNumbers.pushInt(byNumber.size());
            byNumber.add(null);
        }
        Client client = new Client(freeNumbers.popInt(), remote, subscriber);
        byNumber.set(client.number, client);
        byName.put(remote.name(), client);
        perSubscriber.incrementAndGet(subscriber);
        remote.hold();
        return client;
    }

    void close(Client client) {
        byNumber.set(client.number, null);
        freeNumbers.pushInt(client.number);
        byName.remove(client.remote.name());
        perSubscriber.decrementAndGet(client.subscriber);
        client.remote.letGo();
    }
}
