package dev.lightcone.internal.referee;

import dev.lightcone.internal.link.PeerKey;
import dev.lightcone.internal.link.Transport;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import org.agrona.DirectBuffer;

/** The part of a referee's links that one room sees, numbered as a peer's are. It only sends: packets are handed in. */
final class RoomLinks implements Transport {
    private final Transport all;
    private final IntConsumer onReleased;
    private final int[] links = new int[MAX_LINKS];
    private final Map<PeerKey, Integer> byKey = new HashMap<>();

    /** The consumer hears of each of the referee's links that leaves the room. */
    RoomLinks(Transport all, IntConsumer onReleased) {
        this.all = all;
        this.onReleased = onReleased;
        Arrays.fill(links, NO_LINK);
    }

    /** Gives one of the referee's links a number here, if there is one to spare. */
    int add(int link) {
        for (int own = 0; own < MAX_LINKS; own++) {
            if (links[own] == NO_LINK) {
                links[own] = link;
                byKey.put(all.key(link), own);
                return own;
            }
        }
        return NO_LINK;
    }

    @Override
    public int poll(long nowNs, Receiver receiver) {
        return 0;
    }

    @Override
    public boolean send(int link, DirectBuffer buffer, int offset, int length) {
        return links[link] != NO_LINK && all.send(links[link], buffer, offset, length);
    }

    @Override
    public void flush() {}

    @Override
    public boolean isReachable(int link) {
        return links[link] != NO_LINK && all.isReachable(links[link]);
    }

    @Override
    public int contact() {
        return NO_LINK;
    }

    @Override
    public String contactName() {
        return "";
    }

    /** A referee dials nobody, so only those in the room have a link. */
    @Override
    public int link(PeerKey key) {
        return byKey.getOrDefault(key, NO_LINK);
    }

    @Override
    public PeerKey key(int link) {
        return all.key(links[link]);
    }

    @Override
    public void release(int link) {
        int released = links[link];
        if (released != NO_LINK) {
            byKey.values().remove(link);
            links[link] = NO_LINK;
            onReleased.accept(released);
        }
    }

    @Override
    public long rejectedPackets() {
        return 0;
    }

    @Override
    public byte[] whereabouts(int link) {
        return all.whereabouts(links[link]);
    }

    @Override
    public void close() {
        for (int link = 0; link < MAX_LINKS; link++) {
            release(link);
        }
    }
}
